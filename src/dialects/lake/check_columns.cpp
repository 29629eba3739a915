// The forms of a column or constraint that the shared grammar takes, and Hive or Spark does not.
#include "dialects/lake/check.h"
#include "syntax/check.h"

namespace ddlport::lake {
namespace {

using Options = std::vector<Sql::ColumnOptionContext*>;
using Traits = std::vector<Sql::TraitContext*>;

constexpr Text kReservedSinceHive3 =
    "any application dec numeric sync time timestamplocaltz unique";
constexpr Text kReservedSinceHive4 =
    "compactionid connector connectors convert ddl force leading older pkfk_join prepare qualify "
    "real some than trailing";

bool isHive(const Reader& reader) { return reader.syntax().dialect == Dialect::Hive; }
int hiveVersion(const Reader& reader) { return reader.context().options.hiveVersion; }

/// `always` adds the words that every version reserves, which a column's builder has refused.
void checkHiveName(const Reader& reader, Sql::NameContext* name, bool always) {
  const Text word = token(name->start).text();
  const bool reserved = (always && reader.syntax().reserved.find(word) == Reserved::Always) ||
                        sameWord(word, "div") ||
                        (hiveVersion(reader) >= 3 && isOneOf(word, kReservedSinceHive3)) ||
                        (hiveVersion(reader) >= 4 && isOneOf(word, kReservedSinceHive4));
  if (reserved)
    reader.refuse(spanOf(name), cat('`', word, "` is a reserved word and needs quotes"));
}

void checkHiveType(const Reader& reader, Sql::DataTypeContext* type) {
  for (Sql::DataTypeContext* member : type->members) checkHiveType(reader, member);
  for (Sql::FieldContext* field : type->fields) {
    checkHiveName(reader, field->id, true);
    if ((&token(field->id->stop) + 1)->type != tok::COLON)
      reader.refuse(spanOf(field), "a field has a `:` after its name");
    if (field->notNull != nullptr || field->collation != nullptr)
      reader.refuse(spanOf(field), "a field takes only a `COMMENT`");
    checkHiveType(reader, field->type);
  }
}

/// Hive takes whether the constraint is enabled, and then whether to rely on it.
void checkHiveTraits(const Reader& reader, const Traits& traits, bool isKey, Span constraint) {
  std::span<const SqlToken> words = tokensOfAll(traits);
  if (words.size() > 1 && isOneOf(words.back().text(), "rely norely"))
    words = words.first(words.size() - 1);
  const bool disabled = spellsOneOf(words, {"disable", "disable novalidate", "not enforced"});
  const bool enabled = spellsOneOf(words, {"", "enable", "enable novalidate", "enforced"});
  if (hiveVersion(reader) == 2 && isKey && !spellsOneOf(words, {"disable novalidate"})) {
    reader.refuse(constraint, "a key of Hive 2 needs `DISABLE NOVALIDATE`");
  } else if (!disabled && !enabled) {
    reader.refuse(spanOf(traits[0]),
                  "a constraint ends in `ENABLE` or `DISABLE`, then `NOVALIDATE`, then `RELY`");
  } else if (isKey && enabled) {
    reader.refuse(constraint, "a key cannot be enforced, so it needs `DISABLE`");
  }
}

void checkHiveOptions(const Reader& reader, const Options& options) {
  for (size_t i = 0; i < options.size(); ++i) {
    Sql::ColumnOptionContext* option = options[i];
    if (option->comment != nullptr || option->kudu != nullptr || option->nullable != nullptr)
      continue;
    if (option->collation != nullptr || option->spark != nullptr || option->dws != nullptr) {
      reader.refuse(spanOf(option), "a column takes only a constraint and a `COMMENT`");
      continue;
    }
    // NOT NULL with DEFAULT is refused with the table, as an ALTER may add either.
    const bool notNullWithDefault =
        i == 1 && ((option->value != nullptr && options[0]->notNull != nullptr) ||
                   (option->notNull != nullptr && options[0]->value != nullptr));
    if (i > 0 && !notNullWithDefault)
      reader.refuse(spanOf(option), "a column takes one constraint, before its `COMMENT`");
    const bool isKey =
        option->primary != nullptr || option->unique != nullptr || option->target != nullptr;
    const bool isPlain = !isKey && option->check == nullptr && option->traits.empty();
    if (hiveVersion(reader) == 2 && !isPlain) {
      reader.refuse(spanOf(option), "a column of Hive 2 takes no constraint");
    } else {
      checkHiveTraits(reader, option->traits, isKey, spanOf(option));
    }
  }
}

void checkSparkTraits(const Reader& reader, const Traits& traits) {
  for (Sql::TraitContext* trait : traits) {
    if (firstOf(trait) == tok::DISABLE || firstOf(trait) == tok::VALIDATE)
      reader.refuse(spanOf(trait), "a constraint that is not checked is `NOT ENFORCED`");
  }
}

void checkSparkOptions(const Reader& reader, const Options& options) {
  bool notNull = false;
  for (Sql::ColumnOptionContext* option : options) {
    const bool isAttribute = option->notNull != nullptr || option->value != nullptr;
    if (isAttribute && (option->id != nullptr || !option->traits.empty()))
      reader.refuse(spanOf(option), "`NOT NULL` and `DEFAULT` take no name and no further words");
    if (option->notNull != nullptr && std::exchange(notNull, true))
      reader.refuse(spanOf(option), "the column is already `NOT NULL`");
    if (option->dws != nullptr) reader.refuse(spanOf(option), "this option of a column is DWS's");
    if (!isAttribute) checkSparkTraits(reader, option->traits);
  }
}

}  // namespace

void checkColumn(const Reader& reader, Sql::NameContext* name, Sql::DataTypeContext* type,
                 const Options& options) {
  checkRepeatedOptions(reader, options);
  if (!isHive(reader)) {
    checkSparkOptions(reader, options);
    return;
  }
  checkHiveName(reader, name, false);
  checkHiveType(reader, type);
  checkHiveOptions(reader, options);
}

void checkConstraint(const Reader& reader, Sql::TableConstraintContext* constraint) {
  if (!isHive(reader)) {
    checkSparkTraits(reader, constraint->traits);
    return;
  }
  if (constraint->loose != nullptr) return;  // Impala's, which its builder refuses
  const bool isKey = constraint->check == nullptr;
  if (hiveVersion(reader) == 2 && (!isKey || constraint->unique != nullptr))
    reader.refuse(spanOf(constraint), "Hive 2 has only primary and foreign keys");
  if (isKey) {
    const size_t namesAndPunctuation = (2 * constraint->columns->names.size()) + 1;
    if (tokensOf(constraint->columns).size() > namesAndPunctuation)
      reader.refuse(spanOf(constraint->columns), "a key's columns have no order");
  }
  checkHiveTraits(reader, constraint->traits, isKey, spanOf(constraint));
}

void checkElement(const Reader& reader, Sql::ElementContext* element) {
  if (element->key != nullptr) {
    checkConstraint(reader, element->key);
  } else {
    checkColumn(reader, element->def->id, element->def->type, element->def->opts);
  }
}

}  // namespace ddlport::lake

// All that the rest of the program knows about a dialect. Each folder here fills one in.
#pragma once

#include <span>
#include <string>

#include "base/arena.h"
#include "base/word_map.h"
#include "model/statement.h"
#include "passes/type_rule.h"
#include "scan/splitter.h"

namespace ddlport {

class Reader;
struct Job;

/// One way to spell a type.
struct TypeName {
  Text spelling;  ///< lower case, without its brackets
  TypeKind kind;
  /// The range of its length or precision. A `most` of 0 means that it takes none.
  int least = 0;
  int most = 0;
  int size = -1;  ///< when none is written; `kRequired` if one must be
  bool takesScale = false;

  static constexpr int kRequired = -2;
};

/// `Sometimes` is in some versions or modes only. We quote those too.
enum class Reserved : std::uint8_t { No, Sometimes, Always };

/// How a dialect is read.
struct Syntax {
  Dialect dialect;
  Text title;
  const ScanState* lexer;
  const ScanState* escapingLexer = nullptr;
  bool nestedComments = true;
  bool backslashEscapes = false;
  bool foldsBareNames = false;
  bool foldsQuotedNames = false;
  bool echoesProgram = false;      ///< its logs repeat the program with line numbers
  bool schemaHoldsTables = false;  ///< CREATE SCHEMA may go on with CREATE TABLE
  bool hasUserTypes = false;
  bool enforcesKeys = false;
  bool stringsHoldVariables = false;  ///< the engine itself replaces ${x} in any string
  Text lineCommands;                  ///< characters that start a client command, to the line's end
  Text includes;                      ///< the commands that run another script
  Text schemaWords;                   ///< what CREATE calls a container of tables
  Text schemaSettings;                ///< what SET calls the current one
  Text defaultSchema;
  std::span<const TypeName> typeNames;
  Text nestedTypes;  ///< those with angle brackets

  WordMap<tok::Type> keywords{160};
  WordMap<Verb> verbs{100};
  WordMap<const TypeName*> types{100};
  WordMap<Reserved> reserved{200};

  /// Finds the end of a statement that `;` does not end. False if this one is not of that sort.
  bool (*readBlock)(Splitter&, Statement&, Text firstWord) = nullptr;
  /// Corrects the statements whose kind depends on earlier ones, once the script is split.
  void (*settleStatements)(Text script, std::vector<Statement>&) = nullptr;
  /// The value of a string token.
  Text (*decodeString)(Text token, bool escaping, Arena&) = nullptr;
  /// Whether a name that is no reserved word must be quoted all the same.
  bool (*needsQuotes)(Text name) = nullptr;
  /// Corrects what the table of names alone gets wrong about a type.
  void (*refineType)(Type&) = nullptr;
  /// Parses the reader's tokens into the model.
  Parsed (*build)(Reader&, StatementKind) = nullptr;

  [[nodiscard]] Scanner scanner(Text text, size_t at, bool escaping = false) const {
    return {escaping ? escapingLexer : lexer, text, at, nestedComments};
  }

  [[nodiscard]] bool mustQuote(Text name) const {
    return ((!isPlainLower(name) || !isLetter(name[0])) && needsQuotes(name)) ||
           reserved.find(name) != Reserved::No;
  }

  /// Fills `keywords` from the lists of its grammars, and `types` from `typeNames`.
  void index(std::initializer_list<Text> keywordLists);
};

/// Which names a target takes.
struct NameRules {
  size_t longestName = 128;
  size_t longestSchema = 128;
  bool countsBytes = false;
  bool keepsCase = false;
  bool tellsCaseApart = false;  ///< between quoted names
  bool hasCatalogs = false;
  bool needsAssignedSchemas = false;  ///< only the default one is sure to exist
  bool plainTableNames = false;       ///< letters, digits and _ only
  Text refusedInColumns;
  Text refusedInTables;
  Text systemColumns;
  Text systemTables;
  Text refusedSchemaPrefix;
};

/// Prints the model in a target's syntax, and decides nothing.
class Printer {
 public:
  virtual ~Printer() = default;
  virtual void table(std::string& out, const Table& table) const = 0;
  virtual void type(std::string& out, const Column& column) const = 0;
  virtual void name(std::string& out, const Name& name) const = 0;
  virtual void string(std::string& out, Text value) const = 0;
  /// One line of SQL comment.
  virtual void remark(std::string& out, Text indent, Text line) const;
  /// These four return false, and print nothing, if the target cannot say it.
  virtual bool drop(std::string& /*out*/, const Table& /*table*/, bool /*ifExists*/) const {
    return false;
  }
  virtual bool schema(std::string& /*out*/, const Schema& /*schema*/) const { return false; }
  virtual bool alter(std::string& /*out*/, const Alteration& /*alteration*/) const { return false; }
  virtual bool userType(std::string& /*out*/, const UserType& /*type*/) const { return false; }
  /// What stands before and after the statements of each output that has any.
  [[nodiscard]] virtual Text opening() const { return {}; }
  [[nodiscard]] virtual Text closing() const { return {}; }

  void tableName(std::string& out, const TableName& table) const;
  void nameList(std::string& out, const std::vector<Name>& names) const;
  void remarks(std::string& out, Text indent, Text lines) const;
  /// The name, kind and columns or condition of a constraint.
  void constraint(std::string& out, const Constraint& constraint) const;
  /// The table's clauses of the kinds from `first` to `last`, each on a line.
  static void clauses(std::string& out, const Table& table, Clause::Kind first, Clause::Kind last);
};

/// "(size)" or "(size,scale)", if the type has one.
void appendSize(std::string& out, const Type& type);

using Pass = void (*)(Table&, Job&);

struct DialectInfo {
  Text title;
  const Syntax* syntax = nullptr;
  /// As a source: works out what the clauses mean, then whether the engine would take them.
  std::span<const Pass> reading;
  /// As a target: rewrites a table until the printer can print it.
  std::span<const Pass> writing;
  void (*writeSchema)(Schema&, Job&) = nullptr;
  TypeRules typeRules = std::span<const TypeRule>();
  NameRules names;
  const Printer* printer = nullptr;
};

const DialectInfo& dialectInfo(Dialect dialect);
inline const Syntax& syntaxOf(Dialect dialect) { return *dialectInfo(dialect).syntax; }
inline bool isLake(Dialect dialect) {
  return dialect == Dialect::Hive || dialect == Dialect::Spark;
}

const DialectInfo& hiveDialect();
const DialectInfo& sparkDialect();
const DialectInfo& dwsDialect();
const DialectInfo& sasDialect();
const DialectInfo& jsonDialect();

}  // namespace ddlport

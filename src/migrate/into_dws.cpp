// From Hive or Spark to DWS: stage if need be, read through a foreign table, insert.
#include <algorithm>

#include "dialects/dws/dws.h"
#include "migrate/plan.h"
#include "passes/passes.h"

namespace ddlport::kit {
namespace {

using enum TypeKind;

bool needsJson(const Column& column) { return column.type.isNested() || column.type.is(Variant); }

/// The files hold an instant as a wall-clock time, which repeats once a year in most zones.
bool instantsNeedOffsets(const Job& job) {
  return job.from == Dialect::Hive || !isOneOf(job.options.timeZone, "utc gmt etc/utc");
}

/// Why the rows must be staged although DWS could define a foreign table over them.
Text whyStage(const Table& source, const Job& job) {
  const bool columnar =
      source.storage.format == Format::Orc || source.storage.format == Format::Parquet;
  if (job.rule.stage.value_or(false)) return "`stage` is set for it";
  for (const Column& column : source.columns) {
    if (needsJson(column) && !columnar) return "nested values must become JSON";
    if (column.type.is(TimestampTz) && (instantsNeedOffsets(job) || !columnar))
      return "its instants need their offsets";
  }
  return source.storage.format == Format::Json || (!source.storage.provider.empty() && !columnar)
             ? "Spark and Hive read such text more leniently"
             : "";
}

class Stager {
 public:
  Stager(const Table& source, const Job& job, Plan& plan)
      : source_(source),
        job_(job),
        plan_(plan),
        engine_(std::ranges::any_of(source.columns, needsJson) ? Dialect::Spark : job.from) {}

  /// Writes the lake's steps, and returns the flat table that they fill.
  Table stage() {
    TableName from = source_.name;
    Text where = job_.rule.where ? Text(*job_.rule.where) : Text();
    if (engine_ != job_.from && !sparkReadsAsHiveDoes()) {
      // Hive first copies the rows as they are, into files that Spark does read.
      Table raw = aid("_stage_raw", "stage_raw", Dialect::Hive);
      fill(raw, Dialect::Hive, from, std::exchange(where, {}),
           [](std::string& out, Text name, const Type& type) {
             out.append(name);
             return type;
           });
      from = raw.name;
    }
    Table flat = aid("_stage", "stage", engine_);
    fill(flat, engine_, from, where, [this](std::string& out, Text name, const Type& type) {
      return flatten(out, name, type);
    });
    return flat;
  }

 private:
  [[nodiscard]] bool sparkReadsAsHiveDoes() const {
    const Storage& storage = source_.storage;
    const bool plain = storage.format == Format::Text
                           ? storage.serde.empty() || storage.serde.ends_with("LazySimpleSerDe")
                           : storage.format == Format::Orc || storage.format == Format::Parquet;
    return plain && !storage.acid && storage.obstacle.empty() &&
           storage.text.headerLines + storage.text.footerLines == 0;
  }

  Table aid(Text suffix, Text purpose, Dialect engine) {
    Job job = job_;
    Table table = bareCopy(source_);
    table.name = aidName(source_.name, suffix, engine, job_);
    table.external = table.ifNotExists = true;
    table.partitionKeys.clear();
    table.storage = {.format = Format::Orc, .location = transferFolder(source_.name, purpose, job)};
    (engine == Dialect::Spark ? table.storage.provider : table.storage.storedAs) = "ORC";
    for (Column& column : table.columns) column.partition = false;
    claimAid(plan_, table.name, job_.from, job_);
    return table;
  }

  /// Writing to the folder, not to the table, cannot harm a table that already has the aid's name.
  template <class Select>
  void fill(Table& table, Dialect engine, const TableName& from, Text where, Select select) {
    const Printer& printer = *dialectInfo(engine).printer;
    const bool spark = engine == Dialect::Spark;
    std::string query;
    std::string name;
    appendEach(query, table.columns, ",\n  ", [&](const Column& column) {
      name.clear();
      printer.name(name, column.name);
      const size_t start = query.size();
      table.columns[&column - table.columns.data()].type = select(query, name, column.type);
      if (query.size() - start != name.size()) append(query, " AS ", name);
    });
    std::string& out = plan_[spark ? Step::SparkStage : Step::HiveStage];
    // Spark would read Hive's wall-clock type under the name TIMESTAMP_NTZ.
    Table declared = table;
    for (Column& column : declared.columns)
      column.type.kind = spark && column.type.is(Timestamp) ? TimestampTz : column.type.kind;
    printer.table(out, declared);
    out.append("INSERT OVERWRITE DIRECTORY ");
    printer.string(out, table.storage.location);
    append(out, spark ? " USING ORC" : " STORED AS ORC", "\nSELECT\n  ", query, "\nFROM ");
    printer.tableName(out, from);
    append(out, where.empty() ? "" : cat("\nWHERE (", where, ')'), ";\n\n");
    printer.drop(plan_[spark ? Step::SparkCleanup : Step::HiveCleanup], table, true);
  }

  Type flatten(std::string& out, Text name, const Type& type) const {
    constexpr Text kClock = "yyyy-MM-dd HH:mm:ss.SSSSSS";
    if (type.isNested() || type.is(Variant)) {
      // By default to_json keeps milliseconds only, and leaves out NULL fields.
      append(out, "to_json(", name);
      if (anyType(type, [](const Type& t) { return t.is(Struct, Timestamp, TimestampTz); })) {
        append(out, ", map('ignoreNullFields', 'false', 'timestampFormat', '", kClock,
               job_.from == Dialect::Spark ? "XXX" : "", "', 'timestampNTZFormat', '", kClock,
               "')");
      }
      out.push_back(')');
    } else if (type.is(TimestampTz) && engine_ == Dialect::Spark && instantsNeedOffsets(job_)) {
      append(out, "date_format(", name, ", '", kClock, "XXX')");
    } else if (type.is(Binary) && job_.options.dwsVersion < dws::kByteaInFiles) {
      append(out, "hex(", name, ')');
    } else if (type.isNumber() || type.is(Boolean, String, Binary, Date) ||
               type.is(job_.from == Dialect::Hive ? Timestamp : TimestampTz)) {
      out.append(name);
      return type;
    } else {
      append(out, "CAST(", name, " AS STRING)");
    }
    return {.kind = String, .span = type.span};
  }

  const Table& source_;
  const Job& job_;
  Plan& plan_;
  Dialect engine_;
};

void checkMovable(const Table& source, const Job& job) {
  for (const Column& column : source.columns) {
    const auto noJson = [](const Type& type) {
      const Type* key = type.is(Map) ? &type.members[0].type : nullptr;
      return type.is(Union, Other) ||
             (key != nullptr && !key->isText() && !key->isNumber() && !key->is(Boolean));
    };
    if (anyType(column.type, noJson))
      job.report(Code::CannotMove, column.type.span,
                 "to_json takes no UNIONTYPE, and loses a map key that is not text or a number");
  }
}

/// Makes `table` a foreign table over its own files; returns why it cannot be one.
Text layOverFiles(Table& table, Job& aid) {
  writeTable(table, aid);
  for (const Finding& finding : aid.report.findings) {
    if (finding.severity != Severity::Error && finding.code != Code::RowsMayDiffer) continue;
    return finding.code == Code::CannotReadInPlace
               ? finding.message.substr(finding.message.find(": ") + 2)
               : finding.message;
  }
  return {};
}

void noteCopy(Plan& plan, Text from, Text to) {
  if (from == to) return;
  plan.copyFrom = from;
  plan.copyTo = to;
}

/// Reads the rows through `<name>_ext`, from the source's files or else from staged ones.
void planLoad(const Table& source, const Table& target, Job& job, Plan& plan) {
  Reporter trial(job.arena);
  std::optional<Job> aid(aidJob(job, job.from, Dialect::Dws, trial));
  Table foreign = bareCopy(source);
  Text why = whyStage(source, job);
  if (why.empty() && !job.options.jsonColumns && std::ranges::any_of(source.columns, needsJson))
    why = "nested values must become JSON";
  if (why.empty()) why = layOverFiles(foreign, *aid);
  const bool staged = !why.empty();
  if (staged) {
    job.report(Code::Staged, source.name.span(), why);
    checkMovable(source, job);
    foreign = Stager(source, job, plan).stage();
    trial.findings.clear();
    aid.emplace(aidJob(job, job.from, Dialect::Dws, trial)).namesAreFree = true;
    why = layOverFiles(foreign, *aid);
    if (!why.empty())
      job.report(Code::CannotMove, source.name.span(),
                 cat("DWS cannot read the staged files, as ", why));
  }
  for (const Finding& finding : trial.findings) {
    if (finding.code == Code::HistoryHidden) job.report.findings.push_back(finding);
  }
  if (job.report.failed()) return;
  foreign.name = aidName(target.name, "_ext", Dialect::Dws, job);
  foreign.ifNotExists = false;
  claimAid(plan, foreign.name, Dialect::Dws, job);
  defineForeignAid(plan, foreign, *aid);
  noteCopy(plan, aid->unmappedLocation, foreign.storage.location);

  std::vector<const Column*> inFiles(source.columns.size());
  for (const Column& column : foreign.columns) inFiles[column.origin] = &column;
  std::string expressions;
  std::string name;
  appendEach(expressions, target.columns, ",\n  ", [&](const Column& column) {
    const Column& read = *inFiles[column.origin];
    name.clear();
    dws::printer().name(name, read.name);
    const bool hex = read.type.isText() && source.columns[column.origin].type.is(Binary);
    appendCast(expressions, hex ? cat("decode(", name, ", 'hex')") : name, column.type);
  });
  appendLedgeredInsert(plan[Step::Load], target, expressions, foreign.name,
                       staged ? "" : job.rule.where.value_or(""), job);
}

}  // namespace

std::unique_ptr<Plan> planIntoDws(Table& table, Job& job) {
  auto plan = std::make_unique<Plan>();
  const Table source = bareCopy(table);
  if (job.as != TableKind::Foreign) job.as = TableKind::Table;
  table.ifNotExists = true;
  writeTable(table, job);
  if (job.report.failed()) return plan;
  plan->schema = table.name.schema.text;
  dws::printer().table((*plan)[Step::DwsTables], table);
  if (table.external) {
    plan->servers.emplace_back(job.arena.keep(table.storage.server.text), job.serverRoot);
    noteCopy(*plan, job.unmappedLocation, table.storage.location);
    (*plan)[Step::DwsTables].push_back('\n');
  } else {
    planLoad(source, table, job, *plan);
  }

  std::vector<Checked> columns;
  columns.reserve(table.columns.size());
  for (const Column& column : table.columns) {
    const Column& original = source.columns[column.origin];
    columns.push_back({original.name.text, spellName(job.from, original.name, job),
                       spellName(Dialect::Dws, column.name, job), &original.type, &column.type});
  }
  appendChecks(*plan, source.name, table.name, columns, job);
  return plan;
}

}  // namespace ddlport::kit

// What Hive or Spark, as the source, settles about a table's way to its target.
#include "dialects/lake/lake.h"
#include "dialects/sas/formats.h"

namespace ddlport::lake {
namespace {

std::uint32_t writerOf(const TablePlan& table, const Lowering& job) {
  if (!table.storage.provider.empty()) return writer::SparkOwn;
  return job.from == Dialect::Hive ? writer::Hive : writer::SparkSerde;
}

/// Another engine would skip lines that are rows to Spark.
void dropIgnoredLineCounts(TablePlan& table, const Lowering& job) {
  const bool isSparkSerde = job.from == Dialect::Spark && table.storage.provider.empty();
  if (!isSparkSerde) return;
  TextLayout& text = table.files.text;
  const auto drop = [&](Text key, int& lines) {
    if (std::exchange(lines, 0) == 0) return;
    job.report(diag::ClauseDropped, text.span, cat('`', key, '`'),
               "Spark ignores it, and reads those lines as rows");
  };
  drop(kHeader, text.headerLines);
  drop(kFooter, text.footerLines);
}

void noteUnsafeSetting(TablePlan& table, const Lowering& job) {
  for (const ReaderSetting& setting : table.files.readerSettings) {
    if (!table.files.obstacle.empty()) return;
    if (!isSafeForTarget(setting, table, job))
      table.files.obstacle =
          job.arena.cat("it is not known to read them as `", setting.key, "` asks");
  }
}

}  // namespace

void handOver(TablePlan& table, Lowering& job) {
  job.fileWriter = writerOf(table, job);
  // Hive also shows Spark's own tables, whose types are Spark's.
  if (job.fileWriter == writer::SparkOwn && !job.writesNewFiles) job.typesFrom = Dialect::Spark;
  if (!job.staysInDialect()) {
    dropIgnoredLineCounts(table, job);
    // Another engine gets no buckets over the same files, so their hash no longer matters.
    std::erase_if(table.properties,
                  [](const Property& each) { return each.key == "bucketing_version"; });
  }
  if (!isLake(job.to)) sas::dropIgnoredSasfmt(table);
  noteUnsafeSetting(table, job);
}

}  // namespace ddlport::lake

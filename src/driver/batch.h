// What a worker makes of some statements, until it is their turn to be written.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "catalog/script.h"
#include "passes/job.h"

namespace ddlport {

/// A name in the target that a statement takes, or gives up.
struct Claim {
  std::uint64_t target = 0;
  std::uint64_t source = 0;
  Text name;
  bool releases = false;
};

/// What an `Extension` adds to a statement's result.
struct Attachment {
  virtual ~Attachment() = default;
  /// Each server that it uses, with the store that it must reach.
  std::vector<std::pair<Text, Text>> servers;
};

/// Lets `migrate` make more of each table than its definition.
class Extension {
 public:
  virtual ~Extension() = default;
  /// Converts a table that has been read, in place of the plain conversion. Any thread.
  virtual std::unique_ptr<Attachment> convert(Table& table, Job& job) const = 0;
  virtual std::unique_ptr<Attachment> convert(const Schema& schema) const = 0;
  /// Takes the attachment of a statement without an error, in input order.
  virtual void accept(Attachment& attachment) = 0;
};

struct Located {
  Finding finding;
  Range range;
};

/// The result of one statement.
struct Record {
  size_t sqlEnd = 0;       ///< in `Batch::sql`, where it starts at the last record's end
  size_t findingsEnd = 0;  ///< in `Batch::findings`, likewise
  Range place;             ///< of the table's name, or the statement's first word
  Span span;               ///< the same
  std::uint32_t line = 0;  ///< on which the statement starts
  /// The statement whose conversion made this record; for a folded change, its table's CREATE.
  Script::Index statement = 0;
  /// Its SQL is printed behind that of this statement, in the order of the ranks.
  Script::Index behind = 0;
  std::uint32_t rank = 0;
  Text table;
  bool definesTable = false;
  bool ifNotExists = false;
  bool replaces = false;  ///< any table of its name that was there before
  /// Unless it is None, the statement is skipped, and leaves a line with this code.
  Code skipped = Code::None;
  Policy policy;
  Claim claim;
  std::pair<Text, Text> server;
  std::unique_ptr<TableResult> result;
  std::unique_ptr<Attachment> attachment;
};

struct Batch {
  /// A run of statements from one input.
  struct Part {
    size_t input = 0;
    std::shared_ptr<const Script> script;
    size_t recordsEnd = 0;
    /// Of an input that is too large for a shared batch, and is yet to be converted.
    std::optional<Bytes> deferred;
  };

  void clear() {
    parts.clear();
    records.clear();
    findings.clear();
    sql.clear();
    arena.clear();
  }

  std::vector<Part> parts;
  std::vector<Record> records;
  std::vector<Located> findings;
  std::string sql;
  Arena arena;  ///< for the text in records and findings
};

}  // namespace ddlport

// The one model of a table. Builders fill it, passes rewrite it in place, emitters print it.
// Its text lives in the input or in an arena.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "ast/fragment.h"
#include "ddlport/options.h"
#include "model/type.h"

namespace ddlport {

struct Name {
  Text text;
  Span span;
  bool quoted = false;
  bool templated = false;  ///< holds an undefined variable, so it keeps its spelling
  Text written;            ///< its spelling before the dialect folded it; empty if the same

  [[nodiscard]] bool empty() const { return text.empty(); }
  [[nodiscard]] Text asWritten() const { return written.empty() ? text : written; }
};

struct TableName {
  Name catalog;
  Name schema;
  Name table;

  [[nodiscard]] Span span() const;
  /// "schema.table", or "table".
  [[nodiscard]] std::string display() const;
};

/// A constant, or one of the few functions that every engine has.
struct Value {
  enum class Kind : std::uint8_t { Null, Number, String, Boolean, Today, Now, User, Other };
  Kind kind = Kind::Other;
  Text text;  ///< the constant; for `Other`, SQL of the source dialect
  Span span;
  const ast::Expression* tree = nullptr;  ///< as written; null if a pass made the value
};

/// Something that only its own dialect can say. It is kept as SQL there, and reported elsewhere.
/// Emitters print clauses in the order of their kinds.
struct Clause {
  enum class Kind : std::uint8_t {
    // On a column.
    ColumnCompression,
    Collation,
    Position,
    OnUpdate,
    Generated,
    Mask,
    Serial,
    // On a table.
    WriteOrder,
    Skew,
    ClusterBy,
    DefaultCollation,
    Credential,
    RowFilter,
    Lifecycle,
    Unlogged,
    OnCommit,
    Compress,
    Tablespace,
    ErrorTable,
    RemoteLog,
    RejectLimit,
    Nodes,
    RowMovement,
    Variable,
  };
  Kind kind = Kind::Variable;
  ast::Fragment sql;
  Span span;
  const Clause* next = nullptr;  ///< of a column's list
};

enum class NotNull : std::uint8_t { No, Informational, Enforced };

struct Column {
  Name name;
  Type type;
  Text comment;
  Text remarks;  ///< SQL comments beside it, one a line
  Text format;   ///< how SAS shows it, such as DATE9.
  const Value* defaultValue = nullptr;
  const Clause* clauses = nullptr;
  Span commentSpan;
  Span notNullSpan;
  NotNull notNull = NotNull::No;
  bool partition = false;  ///< its value is in the folder's name, not in the files
  bool settled = false;    ///< it has its target type already
  /// Its place in the source table, and why it has its type. Set by the passes.
  std::uint32_t origin = 0;
  const char* reason = "";
};

struct Constraint {
  enum class Kind : std::uint8_t { PrimaryKey, Unique, ForeignKey, Check, ClusterKey };
  Kind kind = Kind::PrimaryKey;
  Name name;
  std::vector<Name> columns;
  TableName parent;
  std::vector<Name> parentColumns;
  ast::Fragment check;  ///< the bracketed condition, in the source dialect
  Text before;          ///< DWS's NULLS rule
  Text after;           ///< DWS's index parameters and deferral
  Span span;
  bool enforced = false;
  bool rely = false;
  bool parentDefined = false;  ///< the input makes the parent first
};

Text constraintTitle(Constraint::Kind kind);

struct Property {
  Text key;
  Text value;
  Span span;
};

/// Keys match without regard to case.
class Properties : public std::vector<Property> {
 public:
  using std::vector<Property>::vector;
  [[nodiscard]] const Property* find(Text key) const;
  [[nodiscard]] Text get(Text key, Text otherwise = {}) const;
  /// Whether the value is a way to say yes.
  [[nodiscard]] bool isOn(Text key) const;
  void set(Text key, Text value, Span span = {});
  std::optional<Property> take(Text key);
  /// Keeps the last of each key, as Hive does.
  void dropRepeats();
};

enum class Format : std::uint8_t {
  Unstated,
  Text,  ///< delimited, without quoting
  Csv,
  Json,
  Lines,  ///< one column, one line a row
  Regex,
  Orc,
  Parquet,
  Avro,
  RcFile,
  SequenceFile,
  Delta,
  Iceberg,
  Hudi,
  Other,  ///< a storage handler, SerDe, input format or provider that we do not know
};

/// The format's name in messages and in the JSON model.
Text formatName(Format format);

/// How text files are laid out. Values are the bytes in the file, not how a dialect spells them.
struct TextLayout {
  Text delimiter;
  Text escape;
  Text quote;
  Text itemDelimiter;
  Text keyDelimiter;
  Text lineEnd;
  std::optional<Text> nullMarker;
  Text encoding;  ///< empty for UTF-8
  int headerLines = 0;
  int footerLines = 0;
  bool multiLine = false;  ///< a quoted field may hold a line end
  Span span;
};

struct Storage {
  // What the files are.
  Format format = Format::Unstated;
  TextLayout text;
  bool acid = false;
  Text location;
  Span span;
  Span locationSpan;
  Name folderName;  ///< of an external table that was renamed after it got its default folder
  /// Why no other engine can read these files; empty if one can.
  Text obstacle;
  /// Why listing the folder does not give the table's rows.
  Text history;
  /// Why the columns no longer match ORC or Parquet files by position.
  Text reshaped;
  /// How many data columns an ALTER appended, so that older files lack them.
  int columnsAdded = 0;
  /// The old name of a data column that an ALTER renamed, which older files still use.
  Text renamedColumn;
  /// The setting that names the files' codec; its value is empty if there is none.
  Property codec;

  // How Hive or Spark says it.
  Text provider;
  Text storedAs;
  Text serde;
  Text handler;
  Text inputFormat;
  Text outputFormat;
  bool delimited = false;
  Properties serdeProperties;

  // How DWS says it. `options` are also Spark's.
  Name server;
  Properties options;
  enum class Access : std::uint8_t { Read, Write, ReadWrite } access = Access::Read;
};

struct PartitionKey {
  Name column;
  Text transform;  ///< such as "days" or "bucket"; empty for the value itself
  Text argument;
};

struct Bucketing {
  std::vector<Name> columns;
  std::vector<std::pair<Name, bool>> sort;  ///< true for descending
  int count = 0;
  Span span;
};

/// DWS's spreading of rows over nodes.
struct Spread {
  Distribution::Method method = Distribution::Method::RoundRobin;
  std::vector<Name> columns;
  Span span;
};

struct RangePartition {
  enum class Form : std::uint8_t { LessThan, StartEnd, List };
  Text sql;  ///< of DWS
  Form form = Form::LessThan;
  Name name;
  // Each is an `ast::Brackets`, or null if it is not given or could not be read.
  const ast::Expression* lower = nullptr;
  const ast::Expression* upper = nullptr;
  const ast::Expression* step = nullptr;
  const ast::Expression* listed = nullptr;
};

/// DWS's RANGE and LIST partitions.
struct Ranges {
  Text method;
  std::vector<Name> columns;
  std::vector<RangePartition> partitions;
  Span span;
};

/// CREATE TABLE ... LIKE, until it is expanded.
struct Like {
  TableName source;
  size_t position = 0;  ///< where its columns go
  Text options;         ///< DWS's INCLUDING and EXCLUDING, in capitals

  [[nodiscard]] bool includes(Text part) const;
};

struct Table {
  Dialect dialect = Dialect::Hive;  ///< of the source
  TableName name;
  Span span;
  bool ifNotExists = false;
  bool replace = false;
  bool replacesItself = false;  ///< the target says OR REPLACE too
  bool temporary = false;
  Text temporaryKind;     ///< DWS's GLOBAL or VOLATILE
  bool external = false;  ///< DROP keeps its files; in DWS, a foreign table
  Text comment;
  Span commentSpan;
  Text remarks;  ///< SQL comments above it, one a line

  std::vector<Column> columns;
  std::vector<Constraint> constraints;
  std::vector<Like> likes;
  std::vector<PartitionKey> partitionKeys;
  Span partitionSpan;
  std::optional<Bucketing> buckets;
  std::vector<Name> skewColumns;
  std::optional<Spread> spread;
  std::optional<Ranges> ranges;
  Storage storage;
  Properties properties;  ///< TBLPROPERTIES, or DWS's storage parameters
  std::vector<Clause> clauses;

  /// An exact match first, then one that ignores case.
  [[nodiscard]] Column* column(Text wanted);
  [[nodiscard]] const Column* column(Text wanted) const;
  [[nodiscard]] const Constraint* primaryKey() const;

  /// Calls `visit` on each name by which a clause refers to a column.
  template <class Visit>
  void forEachColumnReference(Visit visit) {
    const auto all = [&](std::vector<Name>& names) {
      for (Name& each : names) visit(each);
    };
    for (Constraint& constraint : constraints) all(constraint.columns);
    for (PartitionKey& key : partitionKeys) visit(key.column);
    if (spread) all(spread->columns);
    if (ranges) all(ranges->columns);
    if (!buckets) return;
    all(buckets->columns);
    for (auto& key : buckets->sort) visit(key.first);
  }
};

/// Finds columns by name in constant time, for passes that look up many. Ignores case.
class ColumnIndex {
 public:
  explicit ColumnIndex(size_t capacity);
  explicit ColumnIndex(const std::vector<Column>& columns);
  /// Adds the name, unless it is there already; returns the position that it has.
  size_t add(Text name, size_t position, bool exactCase = false);
  /// Prefers an exact match; npos if there is none of any case.
  [[nodiscard]] size_t find(Text name) const;

 private:
  std::vector<std::pair<Text, size_t>> slots_;
};

}  // namespace ddlport

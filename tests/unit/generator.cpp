#include "generator.h"

#include "base/text.h"

namespace ddlport::test {
namespace {

constexpr Text kNames =
    "id|Amount|select|user|plan|date|_rev|1d|9lives|unit "
    "price|a-b|名称|金额（元）|it's|a\"b|back`tick|xmin|constraint|like|if|case|"
    "primary|comment|50% & "
    "more|semi;colon|a.b|k:v|a_name_that_goes_on_and_on_until_it_is_too_long_for_most_of_the_"
    "engines_";
constexpr Text kComments =
    "plain|it's so|say \"hi\"|back\\slash\\|two\nlines|-- dashes; semi|/* not */ a "
    "comment|编号，名称；|tab\there|50% &x %put|😀|'); DROP TABLE t; --|\\%|"
    "\nCREATE TABLE ghost (x INT);\n";
constexpr Text kLakeTypes =
    "BOOLEAN|TINYINT|SMALLINT|INT|BIGINT|FLOAT|DOUBLE|DECIMAL(38,10)|DECIMAL(5,5)|DECIMAL|CHAR(255)"
    "|VARCHAR(65535)|VARCHAR(7)|STRING|BINARY|DATE|"
    "TIMESTAMP|ARRAY<DECIMAL(9,2)>|MAP<STRING,ARRAY<INT>>|STRUCT<`date`:DATE,b:VARCHAR(3)>";
constexpr Text kDwsTypes =
    "BOOL|TINYINT|INT2|INTEGER|INTEGER(12,2)|BIGINT|BIGSERIAL|REAL|FLOAT|NUMERIC|NUMBER(39,2)|"
    "DECIMAL(38)|MONEY|CHAR|NCHAR(256)|VARCHAR|"
    "VARCHAR2(65536)|NVARCHAR2(9)|CLOB|BYTEA|RAW|DATE|TIME(3)|TIMETZ|TIMESTAMP(0)|TIMESTAMPTZ|"
    "SMALLDATETIME|INTERVAL DAY TO SECOND|UUID|JSONB|INT[]";
constexpr Text kSasTypes =
    "num|num format=12.|num format=comma12.2|date|num format=yymmddn8.|num format=E8601DN10.|num "
    "format=datetime25.6|num format=time8.|"
    "num format=tod12.3|char(1)|char(32767) format=$200.";

}  // namespace

std::string Generator::pick(Text choices) {
  const std::vector<Text> all = split(choices, '|');
  return std::string(all[below(all.size())]);
}

std::string Generator::quoteName(const std::string& name) const {
  std::string out;
  appendQuoted(out, name, dialect_ == Dialect::Dws ? '"' : dialect_ == Dialect::Sas ? '\'' : '`');
  return dialect_ == Dialect::Sas ? out + 'n' : out;
}

std::string Generator::quoteString(const std::string& text) const {
  std::string out = "'";
  for (const char c : text) {
    const bool doubles = dialect_ == Dialect::Dws || dialect_ == Dialect::Sas;
    append(out, c == '\'' && doubles ? "'" : (c == '\'' || c == '\\') && !doubles ? "\\" : "", c);
  }
  return out + '\'';
}

std::string Generator::clauses(const MadeTable& table, int number) {
  if (dialect_ == Dialect::Sas) return "";
  if (dialect_ == Dialect::Dws)
    return pick(" | DISTRIBUTE BY REPLICATION| WITH (orientation = row) DISTRIBUTE BY ROUNDROBIN");
  std::string out = dialect_ == Dialect::Spark ? pick(" USING parquet| USING orc") : "";
  append(out, " COMMENT ", quoteString(table.columns[0].comment),
         pick(" | PARTITIONED BY (dt STRING)"));
  if (dialect_ == Dialect::Hive)
    out.append(
        pick(" | STORED AS ORC| STORED AS PARQUET| ROW FORMAT DELIMITED FIELDS TERMINATED BY '\\t' "
             "NULL DEFINED AS ''"));
  return dialect_ == Dialect::Spark && below(3) == 0 ? cat(out, " LOCATION '/data/t", number, '\'')
                                                     : out;
}

MadeTable Generator::table(int number) {
  MadeTable table{cat("CREATE TABLE ", pick("t|db.t|Sales.T"), number, " (")};
  const size_t width = 1 + below(8);
  for (size_t i = 0; i < width; ++i) {
    MadeColumn column{pick(kNames),
                      pick(dialect_ == Dialect::Dws   ? kDwsTypes
                           : dialect_ == Dialect::Sas ? kSasTypes
                                                      : kLakeTypes),
                      pick(kComments)};
    for (const MadeColumn& earlier : table.columns) {
      if (earlier.name == column.name) append(column.name, i);
    }
    append(table.sql, i == 0 ? "\n  " : ",\n  ", quoteName(column.name), ' ', column.type,
           below(5) == 0 ? " NOT NULL" : "", dialect_ == Dialect::Sas ? " label=" : " COMMENT ",
           quoteString(column.comment));
    table.columns.push_back(column);
  }
  append(table.sql, "\n)", clauses(table, number), ";\n");
  return table;
}

}  // namespace ddlport::test

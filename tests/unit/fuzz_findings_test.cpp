// Inputs on which a fuzzer once found a fault. They tell most under `make sanitize`.
#include <catch2/catch_test_macros.hpp>

#include "base/text.h"
#include "ddlport/config.h"
#include "ddlport/ddlport.h"

using namespace ddlport;

TEST_CASE("bad bytes in a database's location stay out of its tables") {
  const Result result = convert(
      "CREATE DATABASE d LOCATION 'obs://a\x8e/d'; USE d; CREATE TABLE t (a INT) STORED AS ORC;",
      {.from = Dialect::Hive, .to = Dialect::Dws, .as = TableKind::Foreign});
  CHECK(result.summary.errors > 0);
  CHECK(findInvalidUtf8(result.sql) == Text::npos);
}

TEST_CASE("a line of one vertical tab is no title") {
  const Result result = convert("\v\nx\n;proc sql; create table t (a num); quit;",
                                {.from = Dialect::Sas, .to = Dialect::Hive});
  CHECK(result.summary.converted == 1);
}

TEST_CASE("names from the config outlive the passes") {
  const char* const config = R"(from = "hive"
to = "dws"
[tables.t]
range = { column = "dt", bounds = ["2025"] }
)";
  const Result result =
      convert("CREATE TABLE t (id INT, dt STRING);", parseConfig(config, "ddlport.toml").options);
  CHECK(result.sql.find("RANGE (dt)") != Text::npos);
}

TEST_CASE("what trips toml++ is a syntax error") {
  for (const char* text : {"\ufe3a", "\u00e9 = 1", "\u8868 = 1", "a = \u3001"})
    CHECK_THROWS_AS(parseConfig(text, "ddlport.toml"), Error);
  CHECK_THROWS_AS(parseConfig("[ }\n", "ddlport.toml"), Error);
}

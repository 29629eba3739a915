#include <algorithm>
#include <catch2/catch_test_macros.hpp>
#include <set>

#include "base/text.h"
#include "ddlport/migrate.h"

using namespace ddlport;

TEST_CASE("codes and names are unique") {
  std::set<Text> seen;
  for (const DiagnosticKind& kind : diagnosticKinds())
    CHECK((seen.insert(kind.code).second && seen.insert(kind.name).second));
}

TEST_CASE("places count characters, and a misspelling has a replacement") {
  const Result result = convert("-- 表\nCREATE TABLE t (名称 STRING COMMENT '😀', n BIGNIT);",
                                {.from = Dialect::Hive, .to = Dialect::Dws});
  REQUIRE(result.diagnostics.size() == 1);
  const Diagnostic& found = result.diagnostics[0];
  CHECK((found.range.start.line == 2 && found.range.start.column == 42 &&
         found.range.end.column == 48));
  CHECK(found.replacement == "BIGINT");
  CHECK(found.table == "t");
}

// Under the sanitizers, this walks every example through every path.
TEST_CASE("each example gives an answer in every direction") {
  struct Counter : Sink {
    void diagnostic(const Diagnostic& d, const Origin& origin) override {
      errors += d.severity == Severity::Error && !origin.excerpt().marked.empty() ? 1 : 0;
    }
    size_t errors = 0;
  };
  for (const DiagnosticKind& kind : diagnosticKinds()) {
    const Input input{"example", kind.example};
    for (int pair = 0; pair < 20; ++pair) {
      const Options options{.from = static_cast<Dialect>(pair / 5),
                            .to = static_cast<Dialect>(pair % 5)};
      Counter counter;
      const bool moves = pair == 2 || pair == 7 || pair == 10 || pair == 11;
      const Summary summary = moves ? migrate({&input, 1}, options, counter).summary
                                    : run({&input, 1}, options, counter);
      CAPTURE(kind.code, pair);
      CHECK(summary.errors == counter.errors);
      CHECK(summary.errors >= summary.failed);
    }
  }
}

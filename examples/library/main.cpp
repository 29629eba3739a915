#include <ddlport/ddlport.h>

#include <iostream>

int main() try {
  ddlport::Options options;
  options.from = ddlport::Dialect::Hive;
  options.to = ddlport::Dialect::Dws;
  options.describeTables = true;

  const ddlport::Result result =
      ddlport::convert("CREATE TABLE readings (delta TINYINT);", options);
  std::cout << result.sql;
  for (const ddlport::ColumnResult& column : result.tables.at(0).columns) {
    std::cout << column.sourceName << ": " << column.sourceType << " -> " << column.targetType
              << '\n';
  }
  for (const ddlport::Diagnostic& diagnostic : result.diagnostics) {
    std::cout << diagnostic.kind->code << " on line " << diagnostic.range.start.line << ": "
              << diagnostic.message << '\n';
  }
  return result.summary.errors == 0 ? 0 : 1;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}

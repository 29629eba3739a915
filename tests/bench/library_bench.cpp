// Usage: library_bench FILE. Converts it from Hive to DWS in one call of the library.
#include <fstream>
#include <iostream>

#include "ddlport/ddlport.h"

int main(int argc, char** argv) try {
  std::ifstream file(argc > 1 ? argv[1] : "", std::ios::binary | std::ios::ate);
  std::string text(file.tellg(), '\0');
  file.seekg(0).read(text.data(), std::ssize(text));
  const ddlport::Result result =
      ddlport::convert(text, {.from = ddlport::Dialect::Hive, .to = ddlport::Dialect::Dws});
  std::cout << result.summary.converted << " tables\n";
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}

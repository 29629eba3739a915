#include "base/json.h"

namespace ddlport {
namespace {

bool isPrintableAscii(Text text) {
  return !bytes::any(text, [](bytes::Eight word) { return ~bytes::between(word, ' ', '~'); });
}

}  // namespace

void JsonWriter::printableString(Text bytes) {
  if (isPrintableAscii(bytes)) {
    string(bytes);
    return;
  }
  std::string printable;
  appendPrintable(printable, bytes);
  string(printable);
}

}  // namespace ddlport

#include "lsp/framing.h"

#include <istream>
#include <ostream>

namespace ddlport::lsp {
namespace {

constexpr size_t kLongestBody = size_t{256} << 20U;
constexpr size_t kLongestHeader = 1024;
constexpr size_t kLeastGrowth = size_t{64} << 10U;

/// The next line, in lower case. Of a very long one, only the end is kept.
std::optional<std::string> readHeader(std::istream& in) {
  std::string line;
  for (char c = 0; in.get(c);) {
    if (c == '\n') return line;
    if (line.size() == 2 * kLongestHeader) line.erase(0, kLongestHeader);
    line.push_back(toLower(c));
  }
  return std::nullopt;
}

}  // namespace

std::optional<std::string> readMessage(std::istream& in) {
  constexpr Text kLength = "content-length:";
  int length = -1;
  while (true) {
    const std::optional<std::string> line = readHeader(in);
    if (!line) return std::nullopt;
    if (trim(*line).empty() && length >= 0) break;
    // The rest of a body that was longer than it said may stand before the header.
    if (const size_t at = line->rfind(kLength); at != Text::npos)
      length = toInt(trim(Text(*line).substr(at + kLength.size()))).value_or(-1);
  }
  std::string body;
  if (static_cast<size_t>(length) > kLongestBody) {
    if (!in.ignore(length)) return std::nullopt;
    return body;
  }
  // It grows as it arrives, so that a wrong length costs no memory.
  while (body.size() < static_cast<size_t>(length)) {
    const size_t done = body.size();
    body.resize(std::min<size_t>(length, (done * 2) + kLeastGrowth));
    if (!in.read(&body[done], static_cast<std::streamsize>(body.size() - done)))
      return std::nullopt;
  }
  return body;
}

void writeMessage(std::ostream& out, Text body) {
  out << "Content-Length: " << body.size() << "\r\n\r\n" << body << std::flush;
}

}  // namespace ddlport::lsp

#include "scan/frames.h"

#include <algorithm>

namespace ddlport {
namespace {

Text lineAt(Text text, size_t at) {
  text.remove_prefix(std::min(at, text.size()));
  return text.substr(0, text.find('\n'));
}

bool isBorder(Text line) {
  return line.starts_with("+--") && line.ends_with('+') &&
         line.find_first_not_of("+-") == Text::npos;
}

Text cell(Text line) {
  if (line.starts_with('|')) line.remove_prefix(1);
  if (line.ends_with('|')) line.remove_suffix(1);
  return trim(line);
}

bool startsDefinition(Text line) {
  return startsWithWord(line, "CREATE ") || startsWithWord(line, "SET search_path");
}

}  // namespace

bool mayHaveFrames(Text text) {
  for (size_t at = text.find('+'); at != Text::npos; at = text.find('+', at + 1)) {
    if (at + 1 == text.size() || text[at + 1] == '\n' || text[at + 1] == '-') return true;
  }
  return false;
}

void blankOutFrames(std::string& text) {
  const auto blank = [&](Text part) {
    std::fill_n(text.begin() + (part.data() - text.data()), part.size(), ' ');
  };
  bool boxed = false;
  bool continued = false;
  for (size_t at = 0; at < text.size();) {
    const Text whole = lineAt(text, at);
    const Text line = trim(whole);
    at += whole.size() + 1;
    if (isBorder(line)) {
      const Text next = trim(lineAt(text, at));
      const bool opens = next.starts_with('|') &&
                         (boxed || cell(next) == "createtab_stmt" || startsDefinition(cell(next)));
      if (boxed || opens) blank(line);
      boxed = opens;
    } else if (boxed) {
      if (cell(line) == "createtab_stmt") blank(line);
      if (line.ends_with(" |")) blank(line.substr(line.size() - 1));
      if (line.starts_with('|')) blank(line.substr(0, 1));
    } else {
      continued = line.ends_with('+') && (continued || startsDefinition(line));
      if (continued) blank(line.substr(line.size() - 1));
    }
  }
}

}  // namespace ddlport

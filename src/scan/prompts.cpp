// A client's prompts on the further lines of a statement. The splitter itself passes over the
// prompt on the first.
#include "scan/lines.h"
#include "scan/scanner.h"
#include "scan/wrappers.h"

namespace ddlport {
namespace {

bool hasPrompt(Text line) { return longestMatch(kClientLexer, trim(line), 0).type == tok::PROMPT; }

/// The width of the prompt and its blank; 0 if the line has none.
size_t continuationWidth(Text line) {
  const Lexeme found = longestMatch(kClientLexer, line, 0);
  if (found.type != tok::CONTINUATION) return 0;
  return line.substr(found.end).starts_with(' ') ? found.end + 1 : found.end;
}

bool hasContinuations(Text head) {
  if (!contains(head, "> ") && !contains(head, "# ")) return false;
  for (LineReader lines(head); !lines.done();) {
    if (hasPrompt(lines.next()) && continuationWidth(lines.peek()) > 0) return true;
  }
  return false;
}

}  // namespace

Unwrapped withoutContinuationPrompts(Text text) {
  if (!hasContinuations(headOf(text))) return std::nullopt;
  LineWriter out;
  bool typing = false;
  for (LineReader lines(text); !lines.done();) {
    const Text line = lines.next();
    const size_t width = typing ? continuationWidth(line) : 0;
    typing = width > 0 || hasPrompt(line);
    out.margin(width);
    out.keepLine(line.substr(width));
  }
  return out.take();
}

}  // namespace ddlport

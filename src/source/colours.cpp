// The escape sequences in a terminal's log, as beeline --color and `script` leave them.
#include "source/lines.h"
#include "source/wrappers.h"

namespace ddlport {

Unwrapped withoutColours(Text text) {
  constexpr Text kIntroducer = "\x1b[";
  if (!contains(headOf(text), kIntroducer)) return std::nullopt;
  std::string out;
  for (size_t at = text.find(kIntroducer); at != Text::npos; at = text.find(kIntroducer)) {
    const size_t last = text.find_first_not_of("0123456789;?", at + kIntroducer.size());
    const bool complete = last != Text::npos && isLetter(text[last]);
    out.append(text.substr(0, complete ? at : at + 1));
    text.remove_prefix(complete ? last + 1 : at + 1);
  }
  return out.append(text);
}

}  // namespace ddlport

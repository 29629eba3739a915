#include "dialects/lake/clients.h"

namespace ddlport::lake {

Text markLiteralDollars(Text value, Text written, Arena& arena) {
  std::string marked;
  size_t done = 0;
  size_t unmatched = 0;  // the variables of `written` before this place are accounted for
  for (size_t at = value.find("${"); at != Text::npos; at = value.find("${", at + 1)) {
    const size_t end = std::min(value.find_first_of("}$", at + 2), value.size() - 1);
    const size_t variable = written.find("${", unmatched);
    if (variable != Text::npos &&
        written.substr(variable).starts_with(value.substr(at, end - at + 1))) {
      unmatched = variable + 2;
      continue;
    }
    append(marked, value.substr(done, at - done), kLiteralDollar);
    done = at + 1;
  }
  return done == 0 ? value : arena.cat(marked, value.substr(done));
}

bool clientsSplit(Text name) {
  return name.find_first_of(";'\"") != Text::npos || contains(name, "--") || contains(name, "/*");
}

void protectDashes(std::string& out, size_t start) {
  const Text statement = Text(out).substr(start);
  const size_t firstEnding = statement.find("\\\\'");
  if (firstEnding == Text::npos || statement.find("--", firstEnding) == Text::npos) return;
  std::string respelt;
  for (size_t i = 0; i < statement.size(); ++i) {
    if (statement.substr(i).starts_with("\\\\'")) {
      respelt.append("\\134");
      ++i;
    } else if (statement[i] == '\\') {
      respelt.append(statement.substr(i, 2));
      ++i;
    } else {
      respelt.push_back(statement[i]);
    }
  }
  out.replace(start, std::string::npos, respelt);
}

}  // namespace ddlport::lake

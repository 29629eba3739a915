#include "dialect/literal_dollars.h"

namespace ddlport {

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

std::string withPlainDollars(Text value) {
  std::string plain(value);
  for (size_t at = plain.find(kLiteralDollar); at != Text::npos;
       at = plain.find(kLiteralDollar, at))
    plain.replace(at, kLiteralDollar.size(), "$");
  return plain;
}

}  // namespace ddlport

#include "lsp/document.h"

#include <algorithm>

namespace ddlport::lsp {
namespace {

/// How many UTF-16 units the character has that starts with this byte.
size_t unitsOf(char byte) {
  return isUtf8Tail(byte) ? 0 : static_cast<unsigned char>(byte) >= 0xf0 ? 2 : 1;
}

}  // namespace

void Document::change(const Json& change) {
  const auto& text = change.at("text").get_ref<const std::string&>();
  if (change.contains("range") && !change["range"].is_null()) {
    const size_t begin = offsetOf(change["range"].at("start"));
    text_.replace(begin, std::max(offsetOf(change["range"].at("end")), begin) - begin, text);
  } else {
    text_ = text;
  }
  const char lineEnd = contains(text_, '\n') ? '\n' : '\r';
  lineStarts_.assign(1, 0);
  for (size_t at = text_.find(lineEnd); at != Text::npos; at = text_.find(lineEnd, at + 1))
    lineStarts_.push_back(at + 1);
  characters_ = units_ = {};
}

Text Document::line(size_t number) const {
  if (number + 1 >= lineStarts_.size())
    return Text(text_).substr(number < lineStarts_.size() ? lineStarts_[number] : text_.size());
  const Text whole =
      Text(text_).substr(lineStarts_[number], lineStarts_[number + 1] - 1 - lineStarts_[number]);
  return whole.substr(0, whole.size() - (whole.ends_with('\r') ? 1 : 0));
}

size_t Document::offsetOf(const Json& position) const {
  const Text text = line(position.at("line").get<size_t>());
  const auto wanted = position.at("character").get<size_t>();
  size_t at = 0;
  for (size_t units = 0; at < text.size() && (units < wanted || isUtf8Tail(text[at])); ++at)
    units += unitsOf(text[at]);
  return text.data() - text_.data() + at;
}

size_t Document::offsetOf(Position position) const {
  const size_t number = std::max(position.line, 1U) - 1;
  const size_t count = std::max(position.column, 1U) - 1;
  Text text = line(number);
  if (number == 0 && text.starts_with("\xef\xbb\xbf")) text.remove_prefix(3);
  if (characters_.line != number) characters_ = {number};
  while (characters_.count > count) {
    if (!isUtf8Tail(text[--characters_.bytes])) --characters_.count;
  }
  const Text passed = firstCharacters(text.substr(characters_.bytes), count - characters_.count);
  characters_.bytes += passed.size();
  characters_.count += countCharacters(passed);
  return text.data() - text_.data() + characters_.bytes;
}

void Document::appendRange(std::string& out, size_t begin, size_t end) const {
  const auto position = [&](Text key, size_t offset) {
    const size_t number = std::ranges::upper_bound(lineStarts_, offset) - lineStarts_.begin() - 1;
    if (units_.line != number) units_ = {number, lineStarts_[number]};
    while (units_.bytes > offset) units_.count -= unitsOf(text_[--units_.bytes]);
    for (; units_.bytes < offset; ++units_.bytes) units_.count += unitsOf(text_[units_.bytes]);
    append(out, key, R"({"line":)", number, R"(,"character":)", units_.count, '}');
  };
  position(R"({"start":)", begin);
  position(R"(,"end":)", std::max(begin, end));
  out.push_back('}');
}

Json Document::range(size_t begin, size_t end) const {
  std::string text;
  appendRange(text, begin, end);
  return Json::parse(text);
}

}  // namespace ddlport::lsp

// An open file, and the three ways to name a place in it: byte offsets, the library's characters
// from 1, and the protocol's UTF-16 units from 0.
#pragma once

#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "base/text.h"
#include "ddlport/ddlport.h"

namespace ddlport::lsp {

using Json = nlohmann::json;

class Document {
 public:
  [[nodiscard]] const std::string& text() const { return text_; }
  /// One entry of a didChange: a new text, or a new part.
  void change(const Json& change);

  [[nodiscard]] size_t offsetOf(const Json& position) const;
  [[nodiscard]] size_t offsetOf(Position position) const;
  /// The protocol's range, as JSON text.
  void appendRange(std::string& out, size_t begin, size_t end) const;
  void appendRange(std::string& out, const Range& range) const {
    appendRange(out, offsetOf(range.start), offsetOf(range.end));
  }
  [[nodiscard]] Json range(size_t begin, size_t end) const;
  [[nodiscard]] Json range(const Range& range) const {
    return this->range(offsetOf(range.start), offsetOf(range.end));
  }

 private:
  [[nodiscard]] Text line(size_t number) const;

  /// A place that was worked out last, so that the next on a long line costs only the way there.
  struct Memo {
    size_t line = Text::npos;
    size_t bytes = 0;
    size_t count = 0;
  };

  std::string text_;
  std::vector<size_t> lineStarts_{0};
  mutable Memo characters_;
  mutable Memo units_;
};

}  // namespace ddlport::lsp

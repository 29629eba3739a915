// Writes JSON text piece by piece, without building a tree first.
#pragma once

#include <algorithm>
#include <array>
#include <charconv>
#include <concepts>
#include <string>

#include "base/text.h"

namespace ddlport {

/// Appends JSON to a string, which must outlive the writer. It places commas, quotes and escapes.
/// The caller ends each object and array that it begins.
///
///     json.beginObject();
///     json.key("line").number(3);
///     json.endObject();
///
/// Short pieces are gathered first, since each append to a string is a call. The string is up to
/// date once all that this writer began has ended, and after a string, a line break or `flush`.
class JsonWriter {
 public:
  explicit JsonWriter(std::string& out) : out_(out) {}

  /// Goes on with an array or object in which another writer has left off after an item.
  static JsonWriter afterValue(std::string& out) {
    JsonWriter json(out);
    json.followsValue_ = true;
    return json;
  }

  void beginObject() { begin('{'); }
  void endObject() { end('}'); }
  void beginArray() { begin('['); }
  void endArray() { end(']'); }

  /// A key that is written in the program, and needs no escapes. Its value comes next.
  [[gnu::always_inline]] JsonWriter& key(Text name) {
    putQuoted(name, "\":");
    followsValue_ = false;
    return *this;
  }

  /// A key that comes from the input.
  JsonWriter& escapedKey(Text name) {
    string(name);
    put(':');
    followsValue_ = false;
    return *this;
  }

  /// `text` must be UTF-8.
  void string(Text text) {
    startValue();
    flush();
    appendJson(out_, text);
  }

  /// A string of any bytes, such as a file's name. See `appendPrintable`.
  void printableString(Text bytes);

  /// A string that is written in the program, and needs no escapes.
  [[gnu::always_inline]] void word(Text text) {
    putQuoted(text, "\"");
    followsValue_ = true;
  }

  void number(std::integral auto value) {
    constexpr size_t kLongestNumber = Text("-9223372036854775808").size();
    startValue();
    if (room() < kLongestNumber) flush();
    const char* end =
        std::to_chars(pending_.data() + size_, pending_.data() + kCapacity, value).ptr;
    size_ = end - pending_.data();
  }

  void boolean(bool value) { raw(value ? "true" : "false"); }

  /// Text that is JSON already: a value, or several with their commas.
  void raw(Text json) {
    startValue();
    flush();
    out_.append(json);
  }

  /// Puts the next key or value on a new line.
  void breakLine() {
    startValue();
    put('\n');
    flush();
    followsValue_ = false;
  }

  /// The same, unless it is the first of its array or object.
  void breakLineUnlessFirst() {
    if (followsValue_) breakLine();
  }

  void endArrayOnNewLine() {
    put('\n');
    endArray();
  }

  void flush();

 private:
  static constexpr size_t kCapacity = 192;

  [[nodiscard]] size_t room() const { return kCapacity - size_; }

  [[gnu::always_inline]] void put(char c) {
    if (room() == 0) flush();
    pending_[size_++] = c;
  }

  [[gnu::always_inline]] void startValue() {
    if (followsValue_) put(',');
    followsValue_ = true;
  }

  /// Any comma that is due, a quote, the text and `closing`. Most output is this, so it tests for
  /// room only once.
  [[gnu::always_inline]] void putQuoted(Text text, Text closing) {
    const size_t longest = Text(",\"").size() + text.size() + closing.size();
    if (longest > room()) {
      putQuotedWithoutRoom(text, closing);
      return;
    }
    char* at = pending_.data() + size_;
    if (followsValue_) *at++ = ',';
    *at++ = '"';
    at = std::copy_n(text.data(), text.size(), at);
    at = std::copy_n(closing.data(), closing.size(), at);
    size_ = at - pending_.data();
  }

  void putQuotedWithoutRoom(Text text, Text closing);

  void begin(char bracket) {
    startValue();
    put(bracket);
    ++depth_;
    followsValue_ = false;
  }

  void end(char bracket) {
    put(bracket);
    --depth_;
    if (depth_ <= 0) flush();
    followsValue_ = true;
  }

  std::string& out_;
  std::array<char, kCapacity> pending_{};  ///< what is not yet in `out_`
  size_t size_ = 0;                        ///< of `pending_`
  int depth_ = 0;                          ///< negative once it has ended what another writer began
  bool followsValue_ = false;
};

}  // namespace ddlport

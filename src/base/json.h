// Writes JSON text piece by piece, without building a tree first.
#pragma once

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
class JsonWriter {
 public:
  explicit JsonWriter(std::string& out) : out_(out) {}

  /// Goes on with an array or object in which another writer has left off after a value.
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
  JsonWriter& key(Text name) {
    word(name);
    return colon();
  }

  /// A key that comes from the input.
  JsonWriter& escapedKey(Text name) {
    string(name);
    return colon();
  }

  /// `text` must be UTF-8.
  void string(Text text) { appendJson(nextValue(), text); }
  /// A string of any bytes, such as a file's name. See `appendPrintable`.
  void printableString(Text bytes);
  /// A string that is written in the program, and needs no escapes.
  void word(Text text) { append(nextValue(), '"', text, '"'); }
  void number(std::integral auto value) { append(nextValue(), value); }
  void boolean(bool value) { nextValue().append(value ? "true" : "false"); }
  /// Text that is JSON already: a value, or several with their commas.
  void raw(Text json) { nextValue().append(json); }

  /// Puts the next key or value on a new line.
  void breakLine() {
    nextValue().push_back('\n');
    followsValue_ = false;
  }

  /// The same, unless it is the first of its array or object.
  void breakLineUnlessFirst() {
    if (followsValue_) breakLine();
  }

  void endArrayOnNewLine() {
    out_.push_back('\n');
    endArray();
  }

 private:
  /// The output, with any comma that must come before a value.
  std::string& nextValue() {
    if (followsValue_) out_.push_back(',');
    followsValue_ = true;
    return out_;
  }

  JsonWriter& colon() {
    out_.push_back(':');
    followsValue_ = false;
    return *this;
  }

  void begin(char bracket) {
    nextValue().push_back(bracket);
    followsValue_ = false;
  }

  void end(char bracket) {
    out_.push_back(bracket);
    followsValue_ = true;
  }

  std::string& out_;
  bool followsValue_ = false;
};

}  // namespace ddlport

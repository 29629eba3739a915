// Input that cannot be mapped or read twice, such as a pipe.
#pragma once

#include <cstdlib>
#include <memory>
#include <string>

#include "base/text.h"

namespace ddlport::cli {

/// All the bytes of a stream. The constructors throw `Error` if it cannot be read.
class StreamContent {
 public:
  explicit StreamContent(const std::string& path);
  /// `name` is what a message calls it. The descriptor stays open.
  StreamContent(const std::string& name, int descriptor) { readAll(name, descriptor); }

  /// The memory is this object's, and stays in place when the object is moved.
  [[nodiscard]] Text text() const { return {bytes_.get(), size_}; }

 private:
  struct Free {
    void operator()(char* bytes) const { std::free(bytes); }
  };

  void readAll(const std::string& name, int descriptor);
  void grow();

  std::unique_ptr<char, Free> bytes_;
  size_t size_ = 0;
  size_t capacity_ = 0;
};

}  // namespace ddlport::cli

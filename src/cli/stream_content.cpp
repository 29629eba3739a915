#include "cli/stream_content.h"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <system_error>
#include <tuple>

#include "ddlport/diagnostic.h"

namespace ddlport::cli {
namespace {

constexpr size_t kFirstCapacity = size_t{256} << 10U;

[[noreturn]] void failToRead(const std::string& name) {
  throw Error(cat("cannot read ", name, ": ", std::generic_category().message(errno)));
}

}  // namespace

StreamContent::StreamContent(const std::string& path) {
  const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) failToRead(path);
  readAll(path, descriptor);
  close(descriptor);
}

void StreamContent::readAll(const std::string& name, int descriptor) {
  while (true) {
    if (size_ == capacity_) grow();
    const ssize_t got = read(descriptor, bytes_.get() + size_, capacity_ - size_);
    if (got < 0) failToRead(name);
    if (got == 0) return;
    size_ += got;
  }
}

void StreamContent::grow() {
  capacity_ = std::max(capacity_ * 2, kFirstCapacity);
  // realloc moves a large block without copying it, so the input is in memory only once.
  void* grown = std::realloc(bytes_.get(), capacity_);
  if (grown == nullptr) throw std::bad_alloc();
  std::ignore = bytes_.release();
  bytes_.reset(static_cast<char*>(grown));
}

}  // namespace ddlport::cli

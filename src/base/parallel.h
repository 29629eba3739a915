#pragma once

#include <algorithm>
#include <condition_variable>
#include <exception>
#include <mutex>
#include <thread>
#include <vector>

namespace ddlport {

/// Calls `produce(i, slot)` for each i below `count` on up to `threads` threads, and
/// `consume(i, slot)` for each in order, one at a time. Slots are reused, which bounds memory.
/// The first exception stops the work and is thrown again here.
template <class Slot, class Produce, class Consume>
void forEachInOrder(size_t count, unsigned threads, Produce produce, Consume consume) {
  threads = static_cast<unsigned>(std::clamp<size_t>(count, 1, std::max(threads, 1U)));
  std::vector<Slot> slots(threads == 1 ? 1 : threads * 3);
  std::vector<char> ready(slots.size());
  std::mutex mutex;
  std::condition_variable changed;
  std::exception_ptr failure;
  size_t started = 0;
  size_t consumed = 0;
  bool consuming = false;

  const auto step = [&](std::unique_lock<std::mutex>& lock, auto& call, size_t i) {
    std::exception_ptr thrown;
    lock.unlock();
    try {
      call(i, slots[i % slots.size()]);
    } catch (...) {
      thrown = std::current_exception();
    }
    lock.lock();
    if (!failure) failure = thrown;
  };
  const auto work = [&] {
    std::unique_lock lock(mutex);
    while (true) {
      changed.wait(
          lock, [&] { return failure || started == count || started < consumed + slots.size(); });
      if (failure || started == count) break;
      const size_t i = started++;
      step(lock, produce, i);
      ready[i % slots.size()] = 1;
      if (consuming) continue;
      consuming = true;
      while (!failure && ready[consumed % slots.size()] != 0) {
        step(lock, consume, consumed);
        ready[consumed++ % slots.size()] = 0;
        changed.notify_all();
      }
      consuming = false;
    }
    changed.notify_all();
  };
  {
    std::vector<std::jthread> helpers;
    for (unsigned i = 1; i < threads; ++i) helpers.emplace_back(work);
    work();
  }
  if (failure) std::rethrow_exception(failure);
}

}  // namespace ddlport

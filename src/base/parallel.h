// Work on several threads, with its results taken in order.
#pragma once

#include <algorithm>
#include <condition_variable>
#include <exception>
#include <mutex>
#include <thread>
#include <vector>

namespace ddlport {

/// The state of one `forEachInOrder`. No thread is set aside to consume: whichever finishes an item
/// goes on to consume what is ready, unless another is doing so.
template <class Slot, class Produce, class Consume>
class OrderedWork {
 public:
  OrderedWork(size_t count, size_t slots, Produce& produce, Consume& consume)
      : count_(count), produce_(produce), consume_(consume), slots_(slots), ready_(slots) {}

  /// Each thread calls this. It returns when no item is left to start.
  void work() {
    std::unique_lock lock(mutex_);
    while (true) {
      changed_.wait(lock, [&] { return isOver() || hasFreeSlot(); });
      if (isOver()) break;
      const size_t item = started_++;
      callUnlocked(lock, produce_, item);
      ready_[slotOf(item)] = true;
      if (!consuming_) consumeReady(lock);
    }
    changed_.notify_all();
  }

  /// For after all threads have ended.
  void rethrowFailure() const {
    if (failure_) std::rethrow_exception(failure_);
  }

 private:
  using Lock = std::unique_lock<std::mutex>;

  [[nodiscard]] size_t slotOf(size_t item) const { return item % slots_.size(); }
  [[nodiscard]] bool isOver() const { return failure_ || started_ == count_; }
  [[nodiscard]] bool hasFreeSlot() const { return started_ < consumed_ + slots_.size(); }

  void consumeReady(Lock& lock) {
    consuming_ = true;
    while (!failure_ && ready_[slotOf(consumed_)]) {
      callUnlocked(lock, consume_, consumed_);
      ready_[slotOf(consumed_)] = false;
      ++consumed_;
      changed_.notify_all();
    }
    consuming_ = false;
  }

  template <class Call>
  void callUnlocked(Lock& lock, Call& call, size_t item) {
    std::exception_ptr thrown;
    lock.unlock();
    try {
      call(item, slots_[slotOf(item)]);
    } catch (...) {
      thrown = std::current_exception();
    }
    lock.lock();
    if (!failure_) failure_ = thrown;
  }

  const size_t count_;
  Produce& produce_;
  Consume& consume_;
  std::vector<Slot> slots_;

  std::mutex mutex_;  ///< guards all that follows
  std::condition_variable changed_;
  std::vector<bool> ready_;  ///< for each slot, whether it waits to be consumed
  std::exception_ptr failure_;
  size_t started_ = 0;
  size_t consumed_ = 0;
  bool consuming_ = false;
};

/// Calls `produce(i, slot)` for each i below `count` on up to `threads` threads, and
/// `consume(i, slot)` for each in order, one at a time. Slots are reused, which bounds memory.
/// The first exception stops the work and is thrown again here.
template <class Slot, class Produce, class Consume>
void forEachInOrder(size_t count, unsigned threads, Produce produce, Consume consume) {
  // Spare slots let the other threads go on while one has a slow item.
  constexpr size_t kSlotsPerThread = 3;
  const size_t workers = std::clamp<size_t>(count, 1, std::max(threads, 1U));
  const size_t slots = workers == 1 ? 1 : workers * kSlotsPerThread;
  OrderedWork<Slot, Produce, Consume> shared(count, slots, produce, consume);
  {
    std::vector<std::jthread> others;
    for (size_t i = 1; i < workers; ++i) others.emplace_back([&] { shared.work(); });
    shared.work();
  }
  shared.rethrowFailure();
}

}  // namespace ddlport

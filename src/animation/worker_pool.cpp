#include "animation/worker_pool.hpp"

#include <algorithm>
#include <utility>

namespace sconce {
namespace {

/// Items that a thread takes at a time. Fewer than this are not worth waking a thread for.
constexpr std::size_t kBatch = 16;

}  // namespace

WorkerPool::WorkerPool(std::size_t threadCount) {
  for (std::size_t thread = 1; thread < threadCount; ++thread) {
    threads_.emplace_back([this, thread](const std::stop_token& stop) { serve(stop, thread); });
  }
}

void WorkerPool::run(std::size_t count, const Job& job) {
  if (threads_.empty() || count <= kBatch) {
    for (std::size_t i = 0; i < count; ++i) job(i, 0);
    return;
  }
  std::unique_lock lock(mutex_);
  job_ = &job;
  count_ = count;
  next_ = 0;
  busy_ = threads_.size();
  ++round_;
  lock.unlock();
  changed_.notify_all();
  work(0);
  lock.lock();
  changed_.wait(lock, [this] { return busy_ == 0; });
  if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
}

void WorkerPool::serve(const std::stop_token& stop, std::size_t thread) {
  std::unique_lock lock(mutex_);
  for (std::size_t served = 0; changed_.wait(lock, stop, [&] { return round_ != served; }); ++served) {
    lock.unlock();
    work(thread);
    lock.lock();
    if (--busy_ == 0) changed_.notify_all();
  }
}

void WorkerPool::work(std::size_t thread) {
  try {
    for (std::size_t first = next_.fetch_add(kBatch); first < count_; first = next_.fetch_add(kBatch)) {
      for (std::size_t i = first; i < std::min(first + kBatch, count_); ++i) (*job_)(i, thread);
    }
  } catch (...) {
    const std::lock_guard lock(mutex_);
    failure_ = std::current_exception();
  }
}

}  // namespace sconce

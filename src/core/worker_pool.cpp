#include "core/worker_pool.hpp"

#include <algorithm>
#include <system_error>
#include <utility>

namespace sconce {

WorkerPool::WorkerPool(std::size_t threadCount) {
  try {
    for (std::size_t thread = 1; thread < threadCount; ++thread) {
      threads_.emplace_back([this, thread](const std::stop_token& stop) { serve(stop, thread); });
    }
  } catch (const std::system_error&) {
    // Fewer threads only take longer.
  }
}

void WorkerPool::run(std::size_t count, std::size_t batch, const Job& job) {
  if (threads_.empty() || count <= batch) {
    for (std::size_t i = 0; i < count; ++i) job(i, 0);
    return;
  }
  std::unique_lock lock(mutex_);
  job_ = &job;
  count_ = failedIndex_ = count;
  batch_ = batch;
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
  std::size_t index = 0;
  try {
    while ((index = next_.fetch_add(batch_)) < count_) {
      for (const std::size_t end = std::min(index + batch_, count_); index < end; ++index) (*job_)(index, thread);
    }
  } catch (...) {
    // Every lower index has been handed out, and will still run.
    next_ = count_;
    const std::lock_guard lock(mutex_);
    if (index < failedIndex_) failure_ = std::current_exception();
    failedIndex_ = std::min(failedIndex_, index);
  }
}

}  // namespace sconce

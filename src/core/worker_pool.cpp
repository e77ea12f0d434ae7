#include "core/worker_pool.hpp"

#include <algorithm>
#include <memory>
#include <system_error>
#include <utility>

namespace sconce {

WorkerPool::WorkerPool(std::size_t threadCount, JobCallback jobs) : threadCount_(threadCount), jobs_(std::move(jobs)) {
  if (jobs_) return;
  try {
    for (std::size_t thread = 1; thread < threadCount; ++thread) {
      threads_.emplace_back([this, thread] { serve(thread); });
    }
  } catch (const std::system_error&) {
    // Fewer threads only take longer.
  }
}

WorkerPool::~WorkerPool() {
  const std::scoped_lock lock(mutex_);
  stopping_ = true;
  changed_.notify_all();
}

void WorkerPool::run(std::size_t count, std::size_t batch, const Job& job) {
  if (threadCount_ <= 1 || count <= batch) {
    for (std::size_t i = 0; i < count; ++i) job(i, 0);
    return;
  }
  job_ = &job;
  count_ = failedIndex_ = count;
  batch_ = batch;
  next_ = 0;
  failure_ = nullptr;
  jobs_ ? workWithJobs() : workWithThreads();
  if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
}

void WorkerPool::workWithThreads() {
  std::unique_lock lock(mutex_);
  busy_ = threads_.size();
  ++round_;
  lock.unlock();
  changed_.notify_all();
  work(0);
  lock.lock();
  changed_.wait(lock, [this] { return busy_ == 0; });
}

void WorkerPool::workWithJobs() {
  // A job may start after the loop, and the pool, are gone.
  struct Gate {
    std::mutex mutex;
    std::condition_variable changed;
    std::size_t entered = 0, left = 0;
    bool closed = false;
  };
  const auto gate = std::make_shared<Gate>();
  const auto help = [this, gate] {
    std::unique_lock lock(gate->mutex);
    if (gate->closed) return;
    const std::size_t thread = ++gate->entered;
    lock.unlock();
    work(thread);
    lock.lock();
    ++gate->left;
    gate->changed.notify_all();
  };
  std::exception_ptr refusal;
  try {
    for (std::size_t thread = 1; thread < threadCount_ && thread * batch_ < count_ && next_ < count_; ++thread)
      jobs_(help);
    work(0);
  } catch (...) {
    refusal = std::current_exception();
    next_ = count_;
  }
  std::unique_lock lock(gate->mutex);
  gate->closed = true;
  gate->changed.wait(lock, [&] { return gate->left == gate->entered; });
  if (refusal) std::rethrow_exception(refusal);
}

void WorkerPool::serve(std::size_t thread) {
  std::unique_lock lock(mutex_);
  for (std::size_t served = 0;; ++served) {
    changed_.wait(lock, [&] { return stopping_ || round_ != served; });
    if (stopping_) return;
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
    const std::scoped_lock lock(mutex_);
    if (index < failedIndex_) failure_ = std::current_exception();
    failedIndex_ = std::min(failedIndex_, index);
  }
}

}  // namespace sconce

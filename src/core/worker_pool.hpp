#pragma once

#include <atomic>
#include <condition_variable>
#include <exception>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace sconce {

/// Threads that sleep until there is a loop to share. The library starts threads nowhere else.
///
/// A pool runs one loop at a time, for its owner. No pool is global, so scenes never wait for each other.
class WorkerPool {
 public:
  /// Takes an item's index and the thread's, which is 0 for the caller.
  using Job = std::function<void(std::size_t, std::size_t)>;

  /// The count includes the caller. If the system has too few threads to give, those that start do the work.
  explicit WorkerPool(std::size_t threadCount);

  /// Runs the job for each index below `count` and waits, without allocating. A thread takes `batch` items at a time.
  /// If jobs throw, the exception of the lowest index is rethrown, so the error does not depend on timing.
  void run(std::size_t count, std::size_t batch, const Job& job);

 private:
  void serve(const std::stop_token& stop, std::size_t thread);
  void work(std::size_t thread);

  std::mutex mutex_;
  std::condition_variable_any changed_;
  const Job* job_ = nullptr;
  std::size_t count_ = 0, batch_ = 1, round_ = 0, busy_ = 0;
  std::atomic<std::size_t> next_ = 0;
  std::exception_ptr failure_;
  std::size_t failedIndex_ = 0;
  std::vector<std::jthread> threads_;  ///< Last, so that they stop before the rest is destroyed.
};

}  // namespace sconce

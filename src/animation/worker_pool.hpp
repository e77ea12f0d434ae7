#pragma once

#include <atomic>
#include <condition_variable>
#include <exception>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace sconce {

/// Threads that sleep until there is a loop to share.
class WorkerPool {
 public:
  /// Takes an item's index and the thread's, which is 0 for the caller.
  using Job = std::function<void(std::size_t, std::size_t)>;

  /// The count includes the caller.
  explicit WorkerPool(std::size_t threadCount);

  /// Runs the job for each index below `count`, waits for all, and passes on an exception if one was thrown.
  void run(std::size_t count, const Job& job);

 private:
  void serve(const std::stop_token& stop, std::size_t thread);
  void work(std::size_t thread);

  std::mutex mutex_;
  std::condition_variable_any changed_;
  const Job* job_ = nullptr;
  std::size_t count_ = 0, round_ = 0, busy_ = 0;
  std::atomic<std::size_t> next_ = 0;
  std::exception_ptr failure_;
  std::vector<std::jthread> threads_;  ///< Last, so that they stop before the rest is destroyed.
};

}  // namespace sconce

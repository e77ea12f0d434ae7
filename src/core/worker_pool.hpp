#pragma once

#include <atomic>
#include <condition_variable>
#include <exception>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

#include <sconce/jobs.hpp>

namespace sconce {

/// Threads that sleep until there is a loop to share. They, or else the host's jobs, do all parallel work.
///
/// A pool runs one loop at a time, for its owner. No pool is global, so scenes never wait for each other.
class WorkerPool {
 public:
  /// Takes an item's index and the thread's, which is 0 for the caller.
  using Job = std::function<void(std::size_t, std::size_t)>;

  /// The count includes the caller. If the system has too few threads to give, those that start do the work.
  /// With `jobs` it starts none.
  explicit WorkerPool(std::size_t threadCount, JobCallback jobs = {});
  ~WorkerPool();

  /// Runs the job for each index below `count` and waits; its own threads allocate nothing for that. A thread takes
  /// `batch` items at a time. If jobs throw, the exception of the lowest index is rethrown, whatever the timing.
  void run(std::size_t count, std::size_t batch, const Job& job);

 private:
  void workWithThreads();
  void workWithJobs();
  void serve(std::size_t thread);
  void work(std::size_t thread);

  std::size_t threadCount_;
  JobCallback jobs_;
  std::mutex mutex_;
  /// No wait takes a stop_token: with MinGW's GCC 12 such a wait can miss its wake-up.
  std::condition_variable changed_;
  bool stopping_ = false;
  const Job* job_ = nullptr;
  std::size_t count_ = 0, batch_ = 1, round_ = 0, busy_ = 0;
  std::atomic<std::size_t> next_ = 0;
  std::exception_ptr failure_;
  std::size_t failedIndex_ = 0;
  std::vector<std::jthread> threads_;  ///< Last, so that they stop before the rest is destroyed.
};

}  // namespace sconce

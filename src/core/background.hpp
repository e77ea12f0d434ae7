#pragma once

#include <condition_variable>
#include <deque>
#include <memory>
#include <mutex>
#include <thread>
#include <vector>

#include <sconce/jobs.hpp>

namespace sconce {

/// Work that goes on between frames. Dropping it cancels the work, or waits for it if it has started.
class Task {
 public:
  Task() = default;
  Task(Task&&) noexcept = default;
  Task& operator=(Task&& other) noexcept;
  ~Task();

  explicit operator bool() const { return state_ != nullptr; }
  /// Does not wait. What the work threw is rethrown.
  [[nodiscard]] bool done() const;
  /// Waits for the work, or does it here if it has not started. What it threw is rethrown.
  void finish() const;

 private:
  friend class Background;
  struct State;
  std::shared_ptr<State> state_;
};

/// Runs tasks as the host's jobs, or else in turn on a thread that it starts for the first. Any thread may call it.
class Background {
 public:
  explicit Background(JobCallback jobs = {}) : jobs_(std::move(jobs)) {}
  ~Background();

  [[nodiscard]] Task start(std::function<void()> work);
  /// For work that nobody waits for, and that may fail or be left undone.
  void startChore(std::function<void()> work);
  /// Releases an object in the background, since freeing a large one takes milliseconds.
  void discard(std::shared_ptr<const void> object);
  /// Cancels the chores, or waits for them.
  void endChores();

 private:
  void serve();

  JobCallback jobs_;
  std::mutex mutex_;
  std::condition_variable queued_;
  bool stopping_ = false;  ///< Not a stop_token, for the reason that WorkerPool gives.
  std::deque<std::function<void()>> queue_;
  std::vector<Task> chores_;
  std::jthread thread_;  ///< Last, so that it stops before the rest is destroyed.
};

}  // namespace sconce

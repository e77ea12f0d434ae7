#pragma once

#include <deque>
#include <memory>

#include <sconce/jobs.hpp>

namespace sconce::test {

/// A job system for one thread, which runs nothing until it is told to.
class JobQueue {
 public:
  /// It may outlive the queue.
  [[nodiscard]] JobCallback callback() const {
    return [jobs = jobs_](std::function<void()> job) { jobs->push_back(std::move(job)); };
  }
  [[nodiscard]] std::size_t size() const { return jobs_->size(); }

  void runAll() {
    for (; !jobs_->empty(); jobs_->pop_front()) jobs_->front()();
  }

 private:
  std::shared_ptr<std::deque<std::function<void()>>> jobs_ = std::make_shared<std::deque<std::function<void()>>>();
};

}  // namespace sconce::test

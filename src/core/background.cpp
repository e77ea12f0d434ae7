#include "core/background.hpp"

#include <algorithm>
#include <atomic>
#include <exception>
#include <system_error>
#include <utility>

#include "core/work_scope.hpp"

namespace sconce {

struct Task::State {
  void run() {
    const std::scoped_lock lock(running);
    if (!work) return;
    try {
      const WorkScope scope(jobs, stop.get_token());
      work();
    } catch (...) {
      failure = std::current_exception();
    }
    work = nullptr;
    done = true;
  }

  std::mutex running;
  std::function<void()> work;  // Empty once it is done or cancelled.
  JobCallback jobs;
  std::stop_source stop;
  std::exception_ptr failure;
  std::atomic<bool> done = false;
};

Task& Task::operator=(Task&& other) noexcept {
  Task previous(std::move(other));
  state_.swap(previous.state_);
  return *this;
}

Task::~Task() {
  if (!state_) return;
  state_->stop.request_stop();
  const std::scoped_lock lock(state_->running);
  state_->work = nullptr;
  state_->jobs = nullptr;
}

bool Task::done() const {
  if (!state_->done) return false;
  if (state_->failure) std::rethrow_exception(state_->failure);
  return true;
}

void Task::finish() const {
  state_->run();
  if (state_->failure) std::rethrow_exception(state_->failure);
}

Background::~Background() {
  const std::scoped_lock lock(mutex_);
  stopping_ = true;
  queued_.notify_one();
}

Task Background::start(std::function<void()> work) {
  Task task;
  task.state_ = std::make_shared<Task::State>();
  task.state_->work = std::move(work);
  task.state_->jobs = jobs_;
  const auto job = [state = task.state_] { state->run(); };
  if (jobs_) {
    jobs_(job);
    return task;
  }
  try {
    const std::scoped_lock lock(mutex_);
    if (!thread_.joinable()) thread_ = std::jthread([this] { serve(); });
    queue_.emplace_back(job);
    queued_.notify_one();
  } catch (const std::system_error&) {
    job();  // The system has no thread to give.
  }
  return task;
}

void Background::startChore(std::function<void()> work) {
  Task chore = start(std::move(work));
  const std::scoped_lock lock(mutex_);
  std::erase_if(chores_, [](const Task& task) { return task.state_->done.load(); });
  chores_.push_back(std::move(chore));
}

void Background::discard(std::shared_ptr<const void> object) {
  if (object.use_count() == 1) startChore([held = std::move(object)]() mutable { held.reset(); });
}

void Background::endChores() {
  std::vector<Task> ending;  // They go after the lock, which a running one may need.
  const std::scoped_lock lock(mutex_);
  ending.swap(chores_);
}

void Background::serve() {
  std::unique_lock lock(mutex_);
  while (true) {
    queued_.wait(lock, [this] { return stopping_ || !queue_.empty(); });
    if (stopping_) return;
    const std::function<void()> job = std::move(queue_.front());
    queue_.pop_front();
    lock.unlock();
    job();
    lock.lock();
  }
}

}  // namespace sconce

#pragma once

#include <algorithm>
#include <functional>
#include <mutex>

namespace sconce {

/// Adds up the work that several threads finish, and calls a listener at each new percent, one call at a time.
class Progress {
 public:
  Progress(std::function<void(float)> listener, double total) : listener_(std::move(listener)), total_(total) {}

  void advance(double work) {
    if (!listener_) return;
    const std::scoped_lock lock(mutex_);
    done_ += work;
    // Only `finish` reports a share of 1.
    const int percent = static_cast<int>(std::min(100 * done_ / std::max(total_, 1.0), 99.0));
    if (percent > percent_) listener_(static_cast<float>(percent_ = percent) / 100);
  }
  void finish() const {
    if (listener_) listener_(1);
  }

 private:
  std::function<void(float)> listener_;
  std::mutex mutex_;
  double total_, done_ = 0;
  int percent_ = 0;
};

}  // namespace sconce

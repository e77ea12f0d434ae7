#pragma once

#include <algorithm>
#include <mutex>
#include <string>
#include <vector>

namespace sconce::gltf {

/// Collects a load's warnings from any thread, each once.
class Warnings {
 public:
  void add(std::string line) {
    const std::lock_guard lock(mutex_);
    if (lines_.size() > kMaxLines || std::ranges::find(lines_, line) != lines_.end()) return;
    lines_.push_back(lines_.size() < kMaxLines ? std::move(line) : "further warnings are left out");
  }

  std::vector<std::string> take() { return std::move(lines_); }

 private:
  static constexpr std::size_t kMaxLines = 100;
  std::mutex mutex_;
  std::vector<std::string> lines_;
};

}  // namespace sconce::gltf

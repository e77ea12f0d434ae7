#include "core/parallel_for.hpp"

#include <algorithm>
#include <atomic>
#include <exception>
#include <mutex>
#include <system_error>
#include <thread>
#include <vector>

namespace sconce {

void parallelFor(std::size_t count, const std::function<void(std::size_t)>& work) {
  std::atomic<std::size_t> next = 0;
  std::mutex failureMutex;
  std::exception_ptr failure;
  std::size_t failedIndex = count;

  const auto drain = [&] {
    for (std::size_t index = next++; index < count; index = next++) {
      try {
        work(index);
      } catch (...) {
        next = count;
        const std::lock_guard lock(failureMutex);
        if (index < failedIndex) failure = std::current_exception();
        failedIndex = std::min(failedIndex, index);
      }
    }
  };

  std::vector<std::jthread> helpers;
  try {
    const std::size_t threads = std::min<std::size_t>(count, std::thread::hardware_concurrency());
    while (helpers.size() + 1 < threads) helpers.emplace_back(drain);
  } catch (const std::system_error&) {
    // The system has no more threads to give; those that started do the work.
  }
  drain();
  helpers.clear();
  if (failure) std::rethrow_exception(failure);
}

}  // namespace sconce

#pragma once

#include <atomic>
#include <thread>

namespace sconce::test {

/// Holds threads until so many have come. With MinGW's GCC 12 a std::latch can miss its wake-up.
class Rendezvous {
 public:
  explicit Rendezvous(int threads) : missing_(threads) {}

  void arriveAndWait() {
    --missing_;
    while (missing_ > 0) std::this_thread::yield();
  }

 private:
  std::atomic<int> missing_;
};

}  // namespace sconce::test

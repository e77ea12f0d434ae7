#include "core/worker_pool.hpp"

#include <gmock/gmock.h>

#include "core/parallel_for.hpp"
#include "support/rendezvous.hpp"

namespace sconce::test {
namespace {

using testing::Each;
using testing::ThrowsMessage;

TEST(WorkerPool, RunsEachIndexOnceInEveryLoop) {
  WorkerPool pool(4);
  for (const std::size_t count : {0, 1, 16, 17, 1000}) {
    std::vector<int> calls(count);
    pool.run(count, 16, [&](std::size_t index, std::size_t) { ++calls[index]; });
    EXPECT_THAT(calls, Each(1)) << count;
  }
}

TEST(WorkerPool, ThreadsWorkAtOnceUnderNumbersOfTheirOwn) {
  Rendezvous allAtWork(3);
  std::array<int, 3> callsByThread{};
  WorkerPool(3).run(3, 1, [&](std::size_t, std::size_t thread) {
    ++callsByThread.at(thread);
    allAtWork.arriveAndWait();
  });
  EXPECT_THAT(callsByThread, Each(1));
}

TEST(WorkerPool, RethrowsTheLowestIndexsExceptionAndWorksOn) {
  WorkerPool pool(3);
  Rendezvous allAtWork(3);
  const auto fail = [&](std::size_t index, std::size_t) {
    allAtWork.arriveAndWait();
    throw std::runtime_error(std::to_string(index));
  };
  EXPECT_THAT([&] { pool.run(3, 1, fail); }, ThrowsMessage<std::runtime_error>("0"));

  std::atomic<std::size_t> sum = 0;
  pool.run(100, 1, [&](std::size_t index, std::size_t) { sum += index; });
  EXPECT_EQ(sum, 99U * 100 / 2);
}

TEST(WorkerPool, EndsHoweverSoonAfterItsLastLoop) {
  std::atomic<int> calls = 0;
  for (int i = 0; i < 200; ++i) WorkerPool(3).run(4, 1, [&](std::size_t, std::size_t) { ++calls; });
  EXPECT_EQ(calls, 800);
}

TEST(ParallelFor, MayBeNestedAndCalledFromSeveralThreads) {
  constexpr std::size_t kCallers = 3, kSide = 8;
  std::vector<int> calls(kCallers * kSide * kSide);
  std::vector<std::jthread> callers(kCallers);
  for (std::size_t caller = 0; caller < kCallers; ++caller) {
    callers[caller] = std::jthread([&calls, caller] {
      parallelFor(kSide, [&](std::size_t row) {
        parallelFor(kSide, [&](std::size_t column) { ++calls[(caller * kSide + row) * kSide + column]; });
      });
    });
  }
  callers.clear();
  EXPECT_THAT(calls, Each(1));
}

}  // namespace
}  // namespace sconce::test

#include <gmock/gmock.h>

#include <future>

#include "core/background.hpp"
#include "core/parallel_for.hpp"
#include "core/work_scope.hpp"
#include "core/worker_pool.hpp"
#include "support/job_queue.hpp"
#include "support/rendezvous.hpp"

namespace sconce::test {
namespace {

TEST(HostJobs, ShareALoopUnderNumbersOfTheirOwn) {
  std::vector<std::jthread> threads;
  WorkerPool pool(3, [&](std::function<void()> job) { threads.emplace_back(std::move(job)); });
  Rendezvous together(3);
  std::vector<int> calls(3);
  pool.run(3, 1, [&](std::size_t, std::size_t thread) {
    ++calls[thread];
    together.arriveAndWait();
  });
  EXPECT_THAT(calls, testing::Each(1));
}

TEST(HostJobs, ThatStartLateDoNothingAndNestedLoopsStartNoThread) {
  JobQueue queue;
  const JobCallback jobs = queue.callback();
  std::vector<std::thread::id> callers;
  {
    const WorkScope scope(jobs);
    parallelFor(
        8, [&](std::size_t) { parallelFor(8, [&](std::size_t) { callers.push_back(std::this_thread::get_id()); }); });
  }
  queue.runAll();
  EXPECT_EQ(callers, std::vector(64, std::this_thread::get_id()));
}

TEST(HostJobs, WhatTheCallbackThrowsPassesThrough) {
  WorkerPool pool(2, [](const std::function<void()>&) { throw std::length_error("full"); });
  EXPECT_THROW(pool.run(4, 1, [](std::size_t, std::size_t) {}), std::length_error);
}

TEST(BackgroundTasks, RunOnceOrAreCancelledAndHandOverWhatTheyThrow) {
  JobQueue queue;
  Background background(queue.callback());
  int runs = 0;
  const Task kept = background.start([&] { ++runs; });
  const Task failing = background.start([] { throw std::length_error("no"); });
  (void)background.start([&] { runs += 10; });
  EXPECT_FALSE(kept.done());
  queue.runAll();
  EXPECT_TRUE(kept.done());
  EXPECT_EQ(runs, 1);
  EXPECT_THROW((void)failing.done(), std::length_error);
}

TEST(BackgroundTasks, WhatIsDiscardedGoesOnAnotherThread) {
  std::promise<std::thread::id> freedOn;
  int object = 0;
  Background background;
  background.discard(std::shared_ptr<int>(&object, [&](int*) { freedOn.set_value(std::this_thread::get_id()); }));
  EXPECT_NE(freedOn.get_future().get(), std::this_thread::get_id());
}

}  // namespace
}  // namespace sconce::test

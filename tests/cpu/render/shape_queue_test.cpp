#include "render/debug/shape_queue.hpp"

#include <gtest/gtest.h>

#include <cmath>

namespace sconce::render {
namespace {

TEST(ShapeQueue, OneLineAtATimeEqualsAList) {
  const std::array<DebugStyle, 6> styles{
      {{}, {.onTop = true}, {.width = 3}, {.width = 1000}, {.width = -1}, {.seconds = 1}}};
  ShapeQueue singly, listed;
  for (std::size_t i = 0; i < 700; ++i) {
    const Vec3 from{static_cast<float>(i), 1, 2}, to{3, 4, i % 7 == 0 ? NAN : 5};
    singly.addLine(from, to, {1, 2, 3}, styles[i % styles.size()]);
    listed.addLines(std::array{from, to}, {1, 2, 3}, styles[i % styles.size()]);
  }
  DebugShapes actual, expected;
  singly.take(0, actual);
  listed.take(0, expected);
  EXPECT_EQ(actual.skipped, 200U);
  const auto same = [](const DebugLine& a, const DebugLine& b) {
    return a.from == b.from && a.to == b.to && a.color == b.color && a.width == b.width;
  };
  EXPECT_TRUE(std::ranges::equal(actual.lines, expected.lines, same));
}

TEST(ShapeQueue, ThreadsLoseNothingWhileFramesTake) {
  ShapeQueue queue;
  std::vector<std::jthread> threads(3);
  for (std::jthread& thread : threads) {
    thread = std::jthread([&] {
      for (int i = 0; i < 2000; ++i) {
        queue.addLine({}, {1, 0, 0}, {}, {});
        queue.addLabel({vec3(0), "label"});
      }
    });
  }
  DebugShapes shapes;
  std::size_t taken = 0;
  for (int frame = 0; frame <= 100; ++frame) {
    if (frame == 100) threads.clear();
    queue.take(frame, shapes);
    taken += shapes.lines.size() + shapes.labels.size();
    std::this_thread::yield();
  }
  EXPECT_EQ(taken, 12000U);
}

}  // namespace
}  // namespace sconce::render

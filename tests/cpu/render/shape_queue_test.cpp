#include "render/passes/debug/shape_queue.hpp"

#include <gtest/gtest.h>

namespace sconce::render {
namespace {

TEST(ShapeQueue, ThreadsLoseNothingWhileFramesTake) {
  ShapeQueue queue;
  std::vector<std::jthread> threads(3);
  for (std::jthread& thread : threads) {
    thread = std::jthread([&] {
      for (int i = 0; i < 2000; ++i) {
        queue.addLines(std::array<Vec3, 2>{}, {}, {});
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

#include "render/scale_controller.hpp"

#include <gtest/gtest.h>

#include <deque>

namespace sconce::test {
namespace {

constexpr glm::uvec2 kPicture(1280, 800);

/// A GPU that takes 2 ms, and so many more at full scale, and reports two frames late. Returns each frame's time.
std::vector<double> timesUnder(const Settings& settings, render::ScaleController& controller, double pixelMs) {
  std::vector<double> times;
  std::deque<std::pair<float, double>> flying;
  for (int frame = 0; frame < 100; ++frame) {
    const float scale = controller.scale(settings, kPicture);
    times.push_back(flying.emplace_back(scale, 2 + pixelMs * scale * scale).second);
    if (flying.size() < 3) continue;
    controller.measure(settings, kPicture, flying.front().first, flying.front().second);
    flying.pop_front();
  }
  return times;
}

TEST(ScaleController, SettlesUnderItsTargetAndRecovers) {
  const Settings settings{.targetFrameMs = 10};
  render::ScaleController controller;
  const std::vector<double> heavy = timesUnder(settings, controller, 20);
  EXPECT_LT(heavy[15], 10);
  EXPECT_GT(heavy.back(), 8.5);
  EXPECT_EQ(heavy[30], heavy.back());
  EXPECT_EQ(timesUnder(settings, controller, 4).back(), 6);
}

TEST(ScaleController, KeepsToItsLimits) {
  render::ScaleController controller;
  EXPECT_NEAR(timesUnder({.targetFrameMs = 1, .renderScaleMin = 0.6F}, controller, 100).back(), 38, 1e-3);
  EXPECT_NEAR(timesUnder({.renderScale = 0.8F, .targetFrameMs = 1000}, controller, 100).back(), 66, 1e-3);
  EXPECT_NEAR(timesUnder({.renderScale = 0.3F}, controller, 100).front(), 11, 1e-3);
}

}  // namespace
}  // namespace sconce::test

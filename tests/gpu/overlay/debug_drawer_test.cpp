#include <algorithm>
#include <random>
#include <thread>

#include "gpu/overlay/drawing_test.hpp"

namespace sconce::test {
namespace {

using DebugLines = DrawingTest;

TEST_F(DebugLines, EveryPixelFollowsItsDistanceFromTheLineWhateverTheGrading) {
  configure("dither=off aa=taa exposure=-5 saturation=0");
  std::mt19937 random(1);
  std::uniform_real_distribution<float> any(-20, 80);
  for (int i = 0; i < 12; ++i) {
    const glm::vec2 a(any(random), any(random)), b(any(random), any(random));
    const auto width = static_cast<float>(1 + i % 5);
    drawer().line(behind(a.x, a.y, 1), behind(b.x, b.y, 7), {200, 100, 50}, {.width = width});
    const Image image = picture();
    float worst = 0;
    for (int p = 0; p < 64 * 48; ++p) {
      const Pixel pixel{p % 64, p / 64};
      const glm::vec2 point = glm::vec2(pixel.x, pixel.y) + 0.5F - a;
      const float along = std::clamp(glm::dot(point, b - a) / glm::dot(b - a, b - a), 0.F, 1.F);
      const float cover = std::clamp(width / 2 + 0.5F - glm::distance(point, along * (b - a)), 0.F, 1.F);
      worst = std::max(worst, glm::distance(glm::vec3(at(image, pixel)), glm::vec3(200, 100, 50) * cover));
    }
    EXPECT_LT(worst, 2) << i;
  }
}

TEST_F(DebugLines, AWallHidesAllButThoseOnTopOrLyingOnIt) {
  addBlackWall({0, 0, -3}, {50, 0, -25});
  drawer().line(behind(20, 10.5F, 9), behind(44, 10.5F, 9), kPureRed);
  drawer().line(behind(20, 20.5F, 9), behind(44, 20.5F, 9), kPureRed, {.onTop = true});
  drawer().line(behind(20, 20.5F, 1), behind(44, 20.5F, 1), kPureGreen);
  drawer().line({0, -1, -3}, {0, -9, -3}, kPureGreen, {.width = 4});
  const Image image = picture();
  EXPECT_EQ(at(image, {32, 10}), kBlackPixel);
  EXPECT_EQ(at(image, {32, 20}), kRedPixel);
  for (int x = 30; x < 34; ++x) EXPECT_EQ(at(image, {x, 40}), kGreenPixel) << x;
}

TEST_F(DebugLines, OneThatPassesTheEyeEndsAtTheNearPlane) {
  drawer().line({0, -0.05F, -0.6F}, {0, -0.05F, 1000}, kPureRed, {.width = 1});
  drawer().line({-1, 0, 1}, {1, 0, 1}, kPureRed);
  // From 24 + 24 * 0.05 / 0.6 to 24 + 24 * 0.05 / 0.1, with round ends.
  EXPECT_EQ(inkOf(picture()), glm::ivec4(31, 25, 32, 36));
}

TEST_F(DebugLines, TheyLastAFrameOrTheirTimeAndWithoutThemNoPassRuns) {
  drawer().line(behind(0, 10.5F), behind(64, 10.5F), kPureRed);
  drawer().line(behind(0, 20.5F), behind(64, 20.5F), kPureRed, {.seconds = 1});
  EXPECT_EQ(at(picture(), {5, 10}), kRedPixel);
  scene.advance(0.75);
  EXPECT_EQ(inkOf(picture()), glm::ivec4(0, 19, 63, 21));
  scene.advance(0.5);
  EXPECT_TRUE(blank(picture()));
  for (const PassTime& pass : statistics().passes)
    EXPECT_FALSE(pass.name.starts_with("debug") || pass.name == "overlay");
  drawer().label(behind(32, 24), "x", kPureRed, {.seconds = 9});
  drawer().clear();
  EXPECT_TRUE(blank(picture()));
}

TEST_F(DebugLines, WhatIsNotFiniteIsSkippedAndCounted) {
  drawer().line({NAN, 0, -1}, {0, 0, -1}, kPureRed);
  drawer().line({0, 0, -1}, {0, INFINITY, -1}, kPureRed);
  drawer().line({0, 0, -1}, {0, 1, -1}, kPureRed, {.width = NAN});
  drawer().label({0, NAN, -1}, "x", kPureRed);
  drawer().line({-1e30F, 1e30F, 5}, {1e30F, 1e30F, -5}, kPureRed);
  EXPECT_TRUE(blank(picture()));
  EXPECT_EQ(statistics().shapesSkipped, 4);
  EXPECT_EQ(statistics().debugLines, 1);
}

TEST_F(DebugLines, NoneIsLostWhenThreadsDrawDuringFrames) {
  std::vector<std::jthread> threads(3);
  for (std::jthread& thread : threads) {
    thread = std::jthread([shared = drawer()] {
      for (int n = 0; n < 5000; ++n) shared.line({0, 0, 1}, {1, 0, 1}, kPureRed);
    });
  }
  uint32_t drawn = 0;
  for (int frame = 0; frame < 4; ++frame) {
    if (frame == 3) threads.clear();
    view().draw(camera);
    drawn += statistics().debugLines;
  }
  EXPECT_EQ(drawn, 15000);
}

TEST_F(DebugLines, ShapesReachAsFarAsTheirGeometry) {
  // A metre is a pixel, and the origin is the middle of pixel (32, 24).
  camera.setLens({.projection = Projection::kOrthographic, .height = 48, .farPlane = 200});
  camera.setPosition({-0.5F, 0.5F, 100});
  const DebugStyle thin{.width = 0.99F};
  const auto expectInk = [&](glm::ivec4 box) { EXPECT_EQ(inkOf(picture()), box + glm::ivec4(32, 24, 32, 24)); };
  const Mat4 quarterTurn{{0, 1, 0, 0, -1, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1}};
  drawer().box({{-3, -2, -1}, {8, 5, 1}}, kPureRed, thin);
  expectInk({-3, -5, 8, 2});
  drawer().box({{-3, -2, -1}, {8, 5, 1}}, quarterTurn, kPureRed, thin);
  expectInk({-5, -8, 2, 3});
  drawer().sphere({{2, 0, 0}, 10}, kPureRed, thin);
  expectInk({-8, -10, 12, 10});
  drawer().cone({-9, 0, 0}, {4, 0, 0}, 6, kPureRed, thin);
  expectInk({-9, -6, 4, 6});
  drawer().frustum({}, {.verticalFov = 90 * kDegree, .farPlane = 7}, 2, kPureRed, thin);
  expectInk({-14, -7, 14, 7});
  drawer().grid({0, 3, 0}, 4, 5, kPureRed, thin);
  expectInk({-10, -3, 10, -3});
  drawer().axes(quarterTurn, 20);
  const Image axes = picture();
  EXPECT_EQ(at(axes, {32, 14}), kRedPixel);
  EXPECT_EQ(at(axes, {22, 24}), kGreenPixel);
}

TEST_F(DebugLines, ALabelStandsOnItsPointAndIsHiddenWithIt) {
  addBlackWall({0, 0, -3}, {50, 0, 0});
  drawer().label(behind(32, 30, 9), "HH", kPureRed);
  drawer().label(behind(32, 30, -1), "HH", kPureRed, {.onTop = true});
  EXPECT_TRUE(blank(picture()));
  drawer().label(behind(32, 30, 3), "HH", kPureRed);
  const Image onWall = picture();
  const glm::ivec4 ink = inkOf(onWall);
  EXPECT_EQ(ink.x + ink.z, 63);
  EXPECT_TRUE(ink.y > 12 && ink.w < 30);
  drawer().label(behind(32, 30, 9), "HH", kPureRed, {.onTop = true});
  EXPECT_TRUE(samePicture(picture(), onWall));
}

}  // namespace
}  // namespace sconce::test

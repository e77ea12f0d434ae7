#include "render/watchdog.hpp"

#include <gtest/gtest.h>

namespace sconce::render {
namespace {

const Watchdog::Load kUsualLoad({}, {1280, 800}, 1000);

TEST(Watchdog, AQuickFrameIsNotCutAndASlowOneIsCutToATenthOfASecond) {
  Watchdog watchdog;
  watchdog.measure(kUsualLoad, 16);
  EXPECT_EQ(watchdog.slicesFor(kUsualLoad, false), 1U);
  for (const double milliseconds : {150., 1900., 30000.}) {
    watchdog.measure(kUsualLoad, milliseconds);
    const double slice = milliseconds / watchdog.slicesFor(kUsualLoad, false);
    EXPECT_LE(slice, 100);
    EXPECT_GT(slice, 50);
  }
}

TEST(Watchdog, WhatHasNotBeenMeasuredIsCut) {
  Watchdog watchdog;
  EXPECT_GT(watchdog.slicesFor(kUsualLoad, true), 1U);
  watchdog.measure(kUsualLoad, 16);
  EXPECT_GT(watchdog.slicesFor(kUsualLoad, true), 1U);
  EXPECT_GT(watchdog.slicesFor({{}, {1280, 800}, 100000}, false), 1U);
  EXPECT_GT(watchdog.slicesFor({{}, {7680, 4320}, 1000}, false), 1U);
  EXPECT_GT(watchdog.slicesFor({{.lighting = Lighting::kReference}, {1280, 800}, 65536}, false), 100U);
}

}  // namespace
}  // namespace sconce::render

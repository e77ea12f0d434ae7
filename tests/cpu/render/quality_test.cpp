#include "render/common/quality.hpp"

#include <gtest/gtest.h>

namespace sconce::render {
namespace {

TEST(QualityPresets, EachIsBelowTheLastAndHighChangesNothing) {
  const Settings high, medium{.quality = Quality::kMedium}, low{.quality = Quality::kLow};
  EXPECT_EQ(budgetsOf(high).shadows, high.shadowMemoryMb);
  EXPECT_EQ(scaleRangeOf(high, {1280, 800}).max, 1);
  for (const auto& [more, less] : {std::pair(high, medium), {medium, low}}) {
    for (const auto budget : {&Budgets::shadows, &Budgets::textures, &Budgets::transparency})
      EXPECT_LT(budgetsOf(less).*budget, budgetsOf(more).*budget);
    EXPECT_LT(scaleRangeOf(less, {1280, 800}).max, scaleRangeOf(more, {1280, 800}).max);
  }
}

TEST(QualityPresets, WhatIsSetWinsAndSmallPicturesKeepTheirPixels) {
  const Settings low{.quality = Quality::kLow};
  Settings own = low;
  own.shadowMemoryMb = 300;
  own.renderScale = 0.9F;
  EXPECT_EQ(budgetsOf(own).shadows, 300);
  EXPECT_EQ(scaleRangeOf(own, {1280, 800}).max, 0.9F);
  EXPECT_GE(scaleRangeOf(own, {1280, 800}).room, 0.9F);
  EXPECT_EQ(scaleRangeOf(low, {256, 256}).max, 1);
}

TEST(QualityPresets, TheScalesOfHighWinToo) {
  Settings settings{.quality = Quality::kLow};
  settings.set("render_scale", "1");
  settings.set("render_scale_min", "0.5");
  const ScaleRange range = scaleRangeOf(settings, {1280, 800});
  EXPECT_EQ(vec3(range.min, range.max, range.room), vec3(0.5F, 1, 1));
  settings.set("render_scale", "auto");
  EXPECT_EQ(scaleRangeOf(settings, {1280, 800}).max, 0.5F);
}

}  // namespace
}  // namespace sconce::render

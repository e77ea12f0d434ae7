#pragma once

#include <gtest/gtest.h>

#include <glm/glm.hpp>

#include <sconce/image.hpp>

namespace sconce::test {

struct Pixel {
  int x = 0, y = 0;
};

/// Nits.
glm::vec3 at(const HdrImage& image, Pixel pixel);
/// From 0 to 255.
glm::ivec3 at(const Image& image, Pixel pixel);

// Over all pixels and channels.
float meanOf(const HdrImage& image);
float largestOf(const HdrImage& image);
bool allFinite(const HdrImage& image);

/// How many pixels differ by more than `steps` in 255, on a display that shows the mean of `expected` as middle grey.
int differingPixels(const HdrImage& actual, const HdrImage& expected, float steps = 1);

/// Pixels that two exact ways to the same shadow may disagree on: one read the shadow map and the other traced a ray,
/// about a sliver that is finer than a texel. Never for a test of leaks.
inline constexpr int kSliverPixels = 2;

/// No pixel differs by more than 1/255. If SCONCE_TEST_PICTURES names a folder, a pair that fails is saved there.
testing::AssertionResult samePicture(const HdrImage& actual, const HdrImage& expected, int sparePixels = 0);
testing::AssertionResult samePicture(const Image& actual, const Image& expected);

/// Each channel is within that share of the largest expected one.
testing::AssertionResult sameColor(glm::vec3 actual, glm::vec3 expected, float share = 0.01F);

}  // namespace sconce::test

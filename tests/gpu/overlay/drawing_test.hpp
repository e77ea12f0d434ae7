#pragma once

#include "gpu/support/gpu_test.hpp"

namespace sconce::test {

inline constexpr Rgba kPureRed{255, 0, 0}, kPureGreen{0, 255, 0};
inline constexpr glm::ivec3 kBlackPixel{0}, kRedPixel{255, 0, 0}, kGreenPixel{0, 255, 0};

/// A black picture of 64 x 48, with a right angle of view.
class DrawingTest : public GpuTest {
 protected:
  DrawingTest() {
    size = {64, 48};
    camera.setLens({.verticalFov = 90 * kDegree});
    configure("dither=off");
  }

  /// What that point of the picture shows at a distance.
  static Vec3 behind(float x, float y, float distance = 2) { return Vec3{(x - 32) / 24, (24 - y) / 24, -1} * distance; }
  const DebugDrawer& drawer() { return view().debug(); }
  void addBlackWall(Vec3 center, Vec3 halfRight) {
    addQuad(center, halfRight, {0, 50, 0}, {.baseColor = {0, 0, 0}, .unlit = true});
  }

  Image picture(const Overlay& overlay = {}) {
    view().draw(camera, overlay);
    return view().picture();
  }

  /// Holds every pixel that is not black, as left, top, right and bottom.
  static glm::ivec4 inkOf(const Image& image) {
    glm::ivec2 min(999), max(-1);
    for (int i = 0; i < image.size.width * image.size.height; ++i) {
      const glm::ivec2 pixel(i % image.size.width, i / image.size.width);
      if (at(image, {pixel.x, pixel.y}) == kBlackPixel) continue;
      min = glm::min(min, pixel);
      max = glm::max(max, pixel);
    }
    return {min, max};
  }
  static bool blank(const Image& image) { return inkOf(image).w < 0; }
};

}  // namespace sconce::test

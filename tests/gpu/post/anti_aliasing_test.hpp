#pragma once

#include "gpu/glass/effect_test.hpp"
#include "support/picture_files.hpp"

namespace sconce::test {

class AntiAliasingTest : public Effects {
 protected:
  static float meanError(const HdrImage& actual, const HdrImage& expected) {
    float sum = 0;
    for (std::size_t i = 0; i < actual.rgb.size(); ++i) sum += std::abs(actual.rgb[i] - expected.rgb[i]);
    return sum / static_cast<float>(actual.rgb.size());
  }

  /// Bars like the spokes of a wheel, before a dim wall.
  Instance addWheel() {
    addQuad({0, 0, -9}, {30, 0, 0}, {0, 30, 0}, glowing(0.1F));
    return add(wheelMesh(), glowing(0.5F), {.position = {0, 0, -3}});
  }

  static MeshDesc wheelMesh() {
    MeshDesc wheel = quadMesh({}, {0.1F, 0, 0}, {0, 0.1F, 0});
    for (int i = 0; i < 11; ++i) {
      const Vec3 along{std::cos(0.57F * i + 0.1F), std::sin(0.57F * i + 0.1F), 0};
      append(wheel, quadMesh(along * 0.9F, along * 0.6F, Vec3{-along.y, along.x, 0} * 0.07F));
    }
    return wheel;
  }

  /// The mean of 16 samples in each pixel.
  HdrImage supersampled() {
    const Size small = std::exchange(size, Size{4 * size.width, 4 * size.height});
    const HdrImage large = drawTwin("");
    size = small;
    return painted(size, [&](int x, int y) {
      glm::vec3 sum(0);
      for (int i = 0; i < 16; ++i) sum += at(large, {4 * x + i % 4, 4 * y + i / 4});
      return sum / 16.F;
    });
  }

  HdrImage drawFrames(
      int count, const std::function<void(float frame)>& change = [](float) {}) {
    for (int frame = 0; frame < count; ++frame) {
      change(static_cast<float>(frame));
      scene.advance(1.0 / 60);
      view().draw(camera);
    }
    return view().radiance();
  }

  /// History that followed the wrong motion would be worse than no anti-aliasing.
  void expectSmoothInMotion(const std::function<void(float frame)>& change) {
    configure("aa=taa");
    const HdrImage moving = drawFrames(24, change), truth = supersampled();
    EXPECT_LT(meanError(moving, truth), 0.8F * meanError(drawTwin(""), truth));
  }
};

}  // namespace sconce::test

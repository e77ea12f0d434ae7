#pragma once

#include "gpu/support/gpu_test.hpp"

namespace sconce::test {

/// With bounce light and a black sky.
class GiTest : public GpuTest {
 protected:
  GiTest() { configure("gi=on"); }

  static Surface matte(float albedo, float nits = 0) {
    return {.baseColor = {albedo, albedo, albedo},
            .roughness = 1,
            .emissive = {nits, nits, nits},
            .doubleSided = true,
            .specular = 0};
  }

  /// Returns the last of that many frames.
  HdrImage drawFor(int frames) {
    for (int i = 1; i < frames; ++i) view().draw(camera);
    return draw();
  }

  /// Of radius 2, with 100 cd at its centre. The camera is inside.
  Light addLitSphere(float albedo, Vec3 center = {}) {
    add(sphereMesh(2, 24), matte(albedo), {center});
    look(center + Vec3{0.3F, 0.2F, 0.9F}, center + Vec3{0, 0, -2});
    return addPointLight(center, 100, 40);
  }

  /// The least and the most green.
  static std::pair<float, float> rangeOf(const HdrImage& image) {
    std::pair range(image.rgb[1], image.rgb[1]);
    for (std::size_t i = 1; i < image.rgb.size(); i += 3)
      range = {std::min(range.first, image.rgb[i]), std::max(range.second, image.rgb[i])};
    return range;
  }

  static testing::AssertionResult allNear(const HdrImage& image, float nits, float share) {
    const auto [least, most] = rangeOf(image);
    if (least >= nits * (1 - share) && most <= nits * (1 + share)) return testing::AssertionSuccess();
    return testing::AssertionFailure() << "from " << least << " to " << most << ", mean " << meanOf(image)
                                       << ", and not " << nits;
  }
};

}  // namespace sconce::test

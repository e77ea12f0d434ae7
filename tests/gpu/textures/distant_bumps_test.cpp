#include <random>

#include "gpu/support/gpu_test.hpp"
#include "support/painting.hpp"

namespace sconce::test {
namespace {

using DistantBumps = GpuTest;

TEST_F(DistantBumps, ShineAsTheMeanOfTheirTexels) {
  size = {9, 9};
  lookDown({0, 1, 0}, 2);
  std::mt19937 random(5);
  std::normal_distribution<float> slope(0, 0.12F);
  std::vector<glm::vec3> normals;
  const Texture bumps = addTexture(paint({64, 64}, [&](int, int) {
    const glm::vec3 bump = glm::normalize(glm::vec3{slope(random), slope(random), 1});
    normals.emplace_back(bump.x, bump.z, -bump.y);
    return glm::ivec3(glm::round(127.5F * (bump + 1.F)));
  }));
  const Light sun = scene.addLight({.type = LightType::kDirectional, .intensity = 1});

  constexpr Surface kMetal{.metallic = 1, .roughness = 0.25F};
  constexpr Surface kCoated{.baseColor = {0, 0, 0}, .specular = 0, .clearcoat = 1, .clearcoatRoughness = 0.25F};
  for (const bool coat : {false, true}) {
    const Surface& surface = coat ? kCoated : kMetal;
    const Instance floor = addFloor(4, surface);
    floor.material().setTexture(coat ? TextureSlot::kClearcoatNormal : TextureSlot::kNormal, bumps,
                                {.scale = {99, 99}});
    for (const float tilt : {0.05F, 0.3F, 0.6F}) {
      constexpr glm::vec3 kUp(0, 1, 0);
      const glm::vec3 toLight(std::sin(tilt), std::cos(tilt), 0);
      sun.setTransform(lookAt(fromGlm(toLight), {0, 0, 0}));
      float mean = 0;
      for (const glm::vec3& normal : normals) {
        const SurfaceAxes axes{.normal = coat ? kUp : normal, .coatNormal = normal};
        mean += evaluateBrdf(surface, axes, toLight, kUp).g / static_cast<float>(normals.size());
      }
      // GGX has a sharper peak and a longer tail than these slopes have. Unwidened, its peak is 8 times too high.
      EXPECT_NEAR(std::log2(radianceAt(draw(), {0, 0, 0}).g / mean), 0, 1.1) << tilt << (coat ? ", coat" : "");
    }
    floor.remove();
  }
}

}  // namespace
}  // namespace sconce::test

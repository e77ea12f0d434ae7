#include "gpu/support/gpu_test.hpp"
#include "gpu/support/ray_tracing.hpp"

namespace sconce::test {
namespace {

using Reflection = GpuTest;

TEST_F(Reflection, FollowsTheGltfFormulas) {
  size = {33, 25};
  const Material material = addFloor(40).material();
  addPointLight({0.5F, 1.5F, -2}, 30, 12).setColor({1, 0.8F, 0.5F});
  look({0, 2, 2}, {});
  for (const float metallic : {0.F, 0.5F, 1.F}) {
    for (const float roughness : {0.3F, 0.6F, 1.F}) {
      material.setSurface({.baseColor = {0.8F, 0.5F, 0.2F}, .metallic = metallic, .roughness = roughness});
      EXPECT_TRUE(samePicture(draw(), traceRays(scene, camera, size))) << metallic << ", " << roughness;
    }
  }
}

TEST_F(Reflection, ExtremeLightStaysFiniteAndBright) {
  const Material wall = addQuad({0, 0, -1}, {2, 0, 0}, {0, 2, 0}, {.metallic = 1, .roughness = 0}).material();
  const Light lamp = addPointLight({0, 0, -0.9F}, 54351);
  const auto expectBright = [&] {
    const HdrImage image = draw();
    EXPECT_TRUE(allFinite(image));
    EXPECT_GT(radianceAt(image, {0, 0, -1}).g, 60000);
    EXPECT_GT(at(view().picture(), pixelOf({0, 0, -1})).g, 100);
  };
  expectBright();

  lamp.setPosition({0, 0, -1});
  EXPECT_TRUE(allFinite(draw()));

  wall.setSurface({.emissive = {1e5F, 1e5F, 1e5F}});
  view().cut();
  expectBright();
}

}  // namespace
}  // namespace sconce::test

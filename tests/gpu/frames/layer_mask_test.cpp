#include "gpu/support/gpu_test.hpp"

namespace sconce::test {
namespace {

using LayerMasks = GpuTest;

constexpr LayerMask kBody = 2, kHighest = 1U << 31;

TEST_F(LayerMasks, AnUnseenInstanceStillCastsItsShadow) {
  addFloor(20);
  addPointLight({0, 4, 0}, 16, 100);
  const Instance roof = addBox({-0.5F, 2, -0.5F}, {0.5F, 2.1F, 0.5F}, glowing(7));
  const Instance glass = addQuad({2, 5, 0}, {0.3F, 0, 0}, {0, 0, -0.3F},
                                 {.alpha = 0.5F, .emissive = {7, 7, 7}, .alphaMode = AlphaMode::kBlend});
  lookDown({0, 10, 0}, 4);
  for (const char* settings : {"", "instancing=off", "octree=off"}) {
    configure(settings);
    for (const Instance& instance : {roof, glass}) instance.setLayers(kHighest);
    camera.setLayers({});
    EXPECT_EQ(radianceAt(draw(), {}).g, 0);
    EXPECT_LT(largestOf(draw()), 1);
    camera.setLayers({.seen = kHighest});
    EXPECT_NEAR(radianceAt(draw(), {}).g, 7, 0.01);
    EXPECT_GT(radianceAt(draw(), {2, 0, 0}).g, 3);
    EXPECT_EQ(radianceAt(draw(), {-2, 0, 0}).g, 0);
  }
}

TEST_F(LayerMasks, ChangingThemRedrawsNoShadow) {
  addFloor(20);
  addPointLight({0, 4, 0}, 16, 100);
  const Instance box = addBox({-0.5F, 0, -0.5F}, {0.5F, 0.01F, 0.5F});
  lookDown({0, 10, 0}, 4);
  settle();
  box.setLayers(kBody);
  box.setTint({1, 0, 0});
  draw();
  EXPECT_EQ(statistics().shadowPagesDrawn, 0U);
}

TEST_F(LayerMasks, ABodyAroundTheEyeShowsInAMirrorAlone) {
  configure("gi=on");
  addQuad({0, 0, -2}, {5, 0, 0}, {0, 5, 0}, {.metallic = 1, .roughness = 0});
  add(boxMesh({-0.5F, -0.5F, -0.5F}, {0.5F, 0.5F, 0.5F}),
      {.baseColor = {0, 0, 0}, .emissive = {3, 3, 3}, .doubleSided = true, .specular = 0})
      .setLayers(kBody);
  EXPECT_EQ(largestOf(draw()), 0);
  camera.setLayers({.reflected = kWorldLayer | kBody});
  view().cut();
  EXPECT_NEAR(radianceAt(draw(), {0, 0, -2}).g, 3, 0.1);
  EXPECT_EQ(radianceAt(draw(), {1, 0, -2}).g, 0);
}

TEST_F(LayerMasks, ALightReachesWhatSharesALayerWithIt) {
  addQuad({-1, 0, 0}, {1, 0, 0}, {0, 0, -1});
  addQuad({1, 0, 0}, {1, 0, 0}, {0, 0, -1}).setLayers(kWorldLayer | kBody);
  const Light rim = addPointLight({0, 2, 0}, 10, 100);
  lookDown({0, 10, 0}, 3);
  const float lux = luxAt(draw(), {1, 0, 0});
  rim.setLayers(kBody);
  EXPECT_EQ(largestOf(draw()), 0);
  camera.setLayers({.seen = kAllLayers});
  EXPECT_NEAR(luxAt(draw(), {1, 0, 0}), lux, 1e-4);
  EXPECT_EQ(luxAt(draw(), {-1, 0, 0}), 0);
}

TEST_F(LayerMasks, AWeaponHasItsOwnFieldOfViewStaysOutOfAWallAndIsLitByTheRoom) {
  const Transform eye = lookAt({30, 2, 10}, {31, 2, 10});
  camera.setTransform(eye);
  const Instance weapon = addQuad({0.05F, -0.05F, -0.7F}, {0.1F, 0, 0}, {0, 0.05F, 0});
  weapon.attachTo(camera);
  scene.addLight({.type = LightType::kDirectional, .transform = eye, .intensity = 2});
  camera.setLens({.verticalFov = 0.6F});
  const HdrImage alone = draw();

  // The wall is black, and nearer than the weapon. The lamp behind it must not reach.
  addQuad({30.25F, 2, 10}, {0, 0, 5}, {0, 5, 0}, {.baseColor = {0, 0, 0}, .specular = 0});
  addPointLight({30.4F, 2, 10}, 1000, 10);
  EXPECT_EQ(largestOf(draw()), 0);
  weapon.attachTo(camera.setForeground({.verticalFov = 0.6F, .scale = 0.1F}));
  for (const float fov : {1.5F, 0.4F}) {
    camera.setLens({.verticalFov = fov});
    EXPECT_TRUE(samePicture(draw(), alone));
  }

  const Instance head = addBox({29.8F, 1.8F, 9.8F}, {30.2F, 2.2F, 10.2F});
  head.setLayers(kBody);
  EXPECT_EQ(largestOf(draw()), 0);
  camera.setForeground({.verticalFov = 0.6F, .scale = 0.1F, .ignored = kBody});
  EXPECT_TRUE(samePicture(draw(), alone));
  addQuad({29, 2, 10}, {0, 0, 5}, {0, 5, 0});
  EXPECT_EQ(largestOf(draw()), 0);
}

}  // namespace
}  // namespace sconce::test

#include "gpu/support/random_level.hpp"
#include "gpu/support/ray_tracing.hpp"
#include "support/fixtures.hpp"
#include "support/gltf_file.hpp"

namespace sconce::test {
namespace {

using Visibility = GpuTest;
using RandomVisibility = RandomLevelTest;

constexpr Surface kGlowingRed = glowing({5, 0, 0});

TEST_F(Visibility, BoundsFollowTheFinalPose) {
  addFloor(100);
  addPointLight({20, 3, 2}, 100, 8);
  look({22, 3, -4}, {20, 0.5F, 0});
  ModelData model = fixtures::figure();
  fixtures::addClip(model, "leap", {fixtures::moves(fixtures::kHips, {{0, 1, 0}, {20, 1, 0}})});
  const Placement figure = addModel(std::move(model)).place();
  EXPECT_GT(luxAt(draw(), {20, 0, -1.5F}), 1);

  figure.animator().play("leap", {.mode = PlayMode::kOnce, .time = 1, .additive = true});
  const HdrImage image = draw();
  EXPECT_EQ(statistics().instancesDrawn, 2U);
  EXPECT_EQ(luxAt(image, {20, 0, -1.5F}), 0);
  EXPECT_TRUE(sameButForEdges(image, traceRays(scene, camera, size)));
}

TEST_F(Visibility, MirroredInstancesShowTheirOutsides) {
  addFloor(12);
  addPointLight({1, 4, 3}, 100, 20);
  look({0, 3, 5}, {});
  const Instance plain = addBox({-2.5F, 0, -0.5F}, {-1.5F, 1, 0.5F});
  const auto copy = [&](float x) { return scene.addInstance(plain.mesh(), plain.material(), {{x, 0.5F, 0}}); };
  const Instance mirrored = copy(0), twiceMirrored = copy(2);
  const HdrImage expected = draw();

  mirrored.setTransform({.position = {0, 0.5F, 0}, .scale = {-1, 1, 1}});
  twiceMirrored.attachTo(scene.addNode({.scale = {-1, 1, 1}}));
  twiceMirrored.setTransform({.position = {-2, 0.5F, 0}, .scale = {-1, 1, 1}});
  copy(0).setTransform({.position = {0, 2, 1}, .scale = {0, 0, 0}});
  EXPECT_TRUE(samePicture(draw(), expected));
}

TEST_F(Visibility, NothingArrivesAFrameLate) {
  size = {1921, 1079};
  const float pixel = 2 * 2 * std::tan(0.5F) / size.height;  // At the walls.
  addQuad({0.3F - 5, 0, -2}, {5, 0, 0}, {0, 5, 0});
  const Instance door = addQuad({0.3F + 2 * pixel + 5, 0, -2}, {5, 0, 0}, {0, 5, 0});
  addBox({0.7F, -0.2F, -6.2F}, {1.1F, 0.2F, -6}, kGlowingRed);
  addBox({2, -0.2F, -6.2F}, {2.4F, 0.2F, -6}, kGlowingRed);
  addBox({-1, -1, -56}, {1, 1, -55}, kGlowingRed);
  const auto expectRedAt = [&](Vec3 point) {
    const HdrImage image = draw();
    EXPECT_NEAR(radianceAt(image, point).r, 5, 1e-3);
    EXPECT_TRUE(image.rgb == drawTwin().rgb);
  };
  view().draw(camera);
  expectRedAt({0.3F + pixel, 0, -2});
  door.remove();
  expectRedAt({2.2F, 0, -6});
  camera.setPosition({0, 0, -50});
  expectRedAt({0, 0, -55});
}

TEST_F(Visibility, InstancedCopiesAreCulledOneByOne) {
  GltfFile file({0, -1, 1, 0, -1, -1, 0, 1, 0});
  file.set("/materials/0", "{'emissiveFactor': [1, 0, 0], 'doubleSided': true}").setInPrimitive("material", 0);
  file.set("/nodes/0/translation", "[10, 0, 0]").set("/nodes/0/rotation", "[0, 0.70710678, 0, 0.70710678]");
  file.set("/nodes/0/extensions/EXT_mesh_gpu_instancing/attributes/TRANSLATION",
           file.addAccessor<float>({1, 0, 0, 100, 0, 0}, 3));
  addModel(load(file)).place();
  for (const auto& [z, copiesAhead] : {std::pair{-1.F, 2U}, {-100.F, 1U}}) {
    camera.setPosition({10, 0, z + 3});
    configure("culling=frustum");
    const HdrImage image = draw();
    EXPECT_EQ(statistics().instancesDrawn, copiesAhead);
    EXPECT_EQ(radianceAt(image, {10, 0.8F, z}).r, 1);
    EXPECT_EQ(radianceAt(image, {10, 1.1F, z}).r, 0);
  }
}

TEST_F(Visibility, WhatAWallHidesIsNotDrawn) {
  addQuad({0, 0, -2}, {5, 0, 0}, {0, 5, 0});
  for (int i = 0; i < 20; ++i) addSphere({i * 0.2F - 2, 0, -8}, 0.1F);
  addPointLight({0, 0, -1}, 1, 2);
  addPointLight({0, 0, -8}, 1, 2);
  for (int frame = 0; frame < 3; ++frame) draw();
  EXPECT_EQ(statistics().instancesDrawn, 1U);
  EXPECT_EQ(statistics().lightsVisible, 1U);
}

TEST_F(RandomVisibility, EachShortcutEqualsItsSlowTwin) {
  for (unsigned seed = 0; seed < 4; ++seed) {
    buildLevel(seed, 120, 10);
    for (const std::string_view twin : {"culling=off", "culling=frustum", "instancing=off", "octree=off"}) {
      // Only the hardware can draw without instancing.
      configure(twin == "instancing=off" ? "raster=hardware" : "");
      lookAtRandom();
      anyOf(instances).setPosition(randomPlace());
      const HdrImage image = draw();
      ASSERT_GT(meanOf(image), 0);
      ASSERT_TRUE(samePicture(image, drawTwin(twin), kSliverPixels)) << twin << ", seed " << seed;
    }
  }
}

TEST_F(RandomVisibility, DrawCallsDoNotGrowWithInstancesOrLights) {
  buildLevel(7, 200, 2);
  draw();
  draw();
  const std::uint32_t few = statistics().drawCalls;
  for (int i = 0; i < 400; ++i) addRandomInstance();
  for (int i = 0; i < 20; ++i) addRandomLight();
  draw();
  EXPECT_EQ(statistics().drawCalls, few);
}

TEST_F(RandomVisibility, ALevel10KmFromTheOriginLooksTheSame) {
  buildLevel(3, 25, 12);
  const HdrImage home = draw();
  origin = {7000, 100, -7000};
  buildLevel(3, 25, 12);
  const HdrImage away = draw();
  // Positions there are rounded to half a millimetre, which moves a few edges.
  EXPECT_LT(relativeError(away, home), 0.01);
  // The twin traces from every pixel, and errs dark where a simplified surface may have hidden one.
  EXPECT_TRUE(samePicture(away, drawTwin(), 2 * kSliverPixels));
}

}  // namespace
}  // namespace sconce::test

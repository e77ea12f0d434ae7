#include "gpu/support/gpu_test.hpp"
#include "support/painting.hpp"

namespace sconce::test {
namespace {

class Decals : public GpuTest {
 protected:
  Decals() { look({0, 0, 3}, {}); }

  Material paintOf(Color nits) { return addMaterial({.baseColor = {0, 0, 0}, .emissive = nits}); }
  Instance addWall() { return addQuad({}, {9, 0, 0}, {0, 9, 0}); }
  glm::vec3 middle() { return radianceAt(draw(), {}); }
};

TEST_F(Decals, EqualTheSameMaterialAppliedDirectly) {
  const Material material =
      addMaterial({.baseColor = {0.9F, 0.7F, 0.8F}, .metallic = 0.6F, .roughness = 0.8F, .emissive = {0.3F, 0.1F, 0}});
  const auto map = [&](TextureSlot slot, auto texel) {
    material.setTexture(slot, addTexture(paint({16, 16}, texel)), {.wrapU = Wrap::kClamp, .wrapV = Wrap::kClamp});
  };
  map(TextureSlot::kBaseColor, [](int x, int y) { return glm::ivec3(60 + 12 * x, 250 - 9 * y, 128); });
  map(TextureSlot::kMetallicRoughness, [](int x, int y) { return glm::ivec3(0, 150 + 6 * y, 15 * x); });
  map(TextureSlot::kNormal, [](int x, int y) { return glm::ivec3(90 + 5 * x, 170 - 4 * y, 245); });
  map(TextureSlot::kEmissive, [](int x, int y) { return glm::ivec3(8 * (x + y)); });
  addPointLight({1, 1, 2}, 10, 20);
  look({1, -0.5F, 3}, {});
  addQuad({}, {9, 0, 0}, {0, 9, 0}, {.baseColor = {0.2F, 0.5F, 0.1F}, .metallic = 1, .roughness = 0.3F});
  const Transform place{{0.2F, 0, 1e-4F}, rotationAbout({0, 0, 1}, 0.4F), {1.2F, 0.8F, 0.1F}};
  const Instance direct = scene.addInstance(addMesh(quadMesh({}, {1, 0, 0}, {0, 1, 0})), material, place);
  const HdrImage expected = draw();
  direct.remove();
  EXPECT_GT(differingPixels(draw(), expected), 300);
  scene.addDecal(material, place);
  EXPECT_TRUE(samePicture(draw(), expected, 2));
  EXPECT_EQ(statistics().decalsDrawn, 1U);
}

TEST_F(Decals, LieInOrderAndBlendByAlphaAndAge) {
  addWall();
  const Decal red = scene.addDecal(paintOf({1, 0, 0}), {}, {.order = 1});
  scene.addDecal(paintOf({0, 1, 0}), {});
  scene.addDecal(addMaterial({.alpha = 0.25F, .emissive = {0, 0, 1}, .alphaMode = AlphaMode::kBlend}), {},
                 {.color = 0});
  configure("shadows=off");
  addPointLight({0, 0, -1}, 0, 1);
  EXPECT_TRUE(sameColor(middle(), {1, 0, 0}));
  red.setDesc({.order = -1});
  EXPECT_TRUE(sameColor(middle(), {0, 0.75F, 0.25F}));
  red.setDesc({.order = 5, .lifetime = 10, .fadeSeconds = 4});
  scene.advance(8);
  EXPECT_TRUE(sameColor(middle(), {0.5F, 0.375F, 0.125F}));
  scene.advance(2);
  EXPECT_TRUE(sameColor(middle(), {0, 0.75F, 0.25F}));
}

TEST_F(Decals, FoldRoundCornersAsPaperAndStopAtTheBackOfAWall) {
  addPointLight({0, 9, 0}, 0, 1);
  addBox({-1, -1, -1}, {0.2F, 1, 0});
  const Material ramp = paintOf({1, 1, 1});
  ramp.setTexture(
      TextureSlot::kEmissive,
      addTexture(paint({64, 1}, [](int x, int) { return glm::ivec3(x < 48 ? 255 : 0, x < 48 ? 0 : 255, 0); })));
  const Decal decal = scene.addDecal(ramp, {.scale = {1, 1, 2}});
  size = {129, 97};
  look({3, 0, 1}, {0.2F, 0, -0.4F});
  // Along the picture, red ends after 0.5 m and green after 1.
  const HdrImage folded = draw();
  EXPECT_TRUE(sameColor(radianceAt(folded, {0.2F, 0, -0.24F}), {1, 0, 0}));
  EXPECT_TRUE(sameColor(radianceAt(folded, {0.2F, 0, -0.38F}), {0, 1, 0}));
  EXPECT_TRUE(sameColor(radianceAt(folded, {0.2F, 0, -0.74F}), {0, 1, 0}));
  EXPECT_EQ(radianceAt(folded, {0.2F, 0, -0.88F}), glm::vec3(0));
  decal.setDesc({.wraps = false, .fadeStart = 60 * kDegree, .fadeEnd = 120 * kDegree});
  EXPECT_TRUE(sameColor(radianceAt(draw(), {0.2F, 0, -0.88F}), {0.5F, 0, 0}));

  decal.setDesc({});
  addQuad({0, -0.3F, 0}, {9, 0, 0}, {0, 0, -9});
  look({-0.4F, 0.5F, 2}, {-0.4F, -0.3F, 0});
  EXPECT_TRUE(sameColor(radianceAt(draw(), {-0.4F, -0.3F, 0.4F}), {1, 0, 0}));
  scene.instances().at(0).setTransform({{0, 0, -0.01F}, {}, {9, 9, 0.02F}});
  look({0, 0.5F, -3}, {});
  EXPECT_EQ(largestOf(draw()), 0) << "neither the back of the wall nor the floor there";
}

TEST_F(Decals, FollowTheirParentAndKeepToTheirLayers) {
  addPointLight({0, 9, 0}, 0, 1);
  const Instance wall = addWall();
  const Decal decal = scene.addDecal(paintOf({1, 1, 1}), {.scale = {0.2F, 0.2F, 0.2F}});
  decal.attachTo(wall);
  wall.setPosition({1, 0, -0.5F});
  const HdrImage moved = draw();
  EXPECT_EQ(radianceAt(moved, {}).g, 0);
  EXPECT_EQ(radianceAt(moved, {1, 0, -0.5F}).g, 1);
  decal.setDesc({.layers = 2});
  EXPECT_EQ(largestOf(draw()), 0);
  wall.setLayers(3);
  EXPECT_EQ(largestOf(draw()), 1);
  decal.node().setVisible(false);
  EXPECT_EQ(largestOf(draw()), 0);
}

TEST_F(Decals, MarkGlass) {
  addPointLight({0, 9, 0}, 0, 1);
  addQuad({0, 0, -2}, {9, 0, 0}, {0, 9, 0}, {.emissive = {0, 0, 1}});
  addQuad({}, {9, 0, 0}, {0, 9, 0}, {.roughness = 0, .specular = 0, .transmission = 1});
  const Decal decal = scene.addDecal(paintOf({1, 0, 0}), {.scale = {0.5F, 0.5F, 0.1F}}, {.roughness = 0});
  EXPECT_TRUE(sameColor(middle(), {1, 0, 0}));
  decal.setDesc({.opacity = 0.25F, .roughness = 0});
  EXPECT_TRUE(sameColor(middle(), {0.25F, 0, 0.75F}));
}

TEST_F(Decals, ThousandsMatchTheSlowTwinAndTheOldestGiveWay) {
  addPointLight({0, 9, 0}, 0, 1);
  addWall();
  addBox({-0.5F, -0.5F, 0.5F}, {0.5F, 0.5F, 1});
  const std::array materials{paintOf({1, 0, 0}), paintOf({0, 1, 0}), paintOf({0, 0, 1})};
  for (int i = 0; i < 9000; ++i) {
    const bool near = i % 30 == 0;
    scene.addDecal(
        materials.at(i / 30 % 3),
        {.position = {near ? 2 * std::sin(1.F * i) : 99, 2 * std::cos(0.7F * i), 0}, .scale = {0.1F, 0.1F, 0.1F}});
  }
  const HdrImage all = draw();
  EXPECT_LT(statistics().decalsDrawn, 290U);
  EXPECT_GT(meanOf(all), 0.05);
  configure("max_decals=6000");
  const HdrImage newest = draw();
  EXPECT_EQ(statistics().decalsDropped, 3000U);
  const std::vector<Decal> decals = scene.decals();
  // The twin tries every decal at every pixel, so it is also spared those that are out of view.
  for (int i = 0; i < 9000; ++i) {
    if (i < 3000 || i % 30 != 0) decals.at(i).remove();
  }
  EXPECT_TRUE(samePicture(newest, drawTwin()));
}

}  // namespace
}  // namespace sconce::test

#include "scene/fix_up.hpp"

#include "support/fixtures.hpp"

namespace sconce::fixtures {
namespace {

Placement placeMended(Scene& scene, ModelData model, const FixUp& fixUp) {
  check(fixUp);
  apply(fixUp, model);
  return addModel(scene, std::move(model)).place();
}

TEST(FixUps, EveryPairOfAxesEndsUprightAndFacingForward) {
  const std::array directions{kX, kX * -1, kY, kY * -1, kZ, kZ * -1};
  for (int up = 0; up < 6; ++up) {
    for (int forward = 0; forward < 6; ++forward) {
      ModelData model = emptyModel();
      addNode(model, {"top", kNone, {directions[up]}});
      addNode(model, {"nose", kNone, {directions[forward]}});
      Scene scene;
      const auto place = [&] { return placeMended(scene, model, {Axis(up), Axis(forward)}); };
      if (up / 2 == forward / 2) {
        EXPECT_TRUE(fails(place, "right angles"));
        continue;
      }
      EXPECT_TRUE(near(place().node("top").worldPosition(), kY));
      EXPECT_TRUE(near(place().node("nose").worldPosition(), kZ));
    }
  }
}

TEST(FixUps, ASunkModelInCentimetresStandsOnTheGround) {
  ModelData model = emptyModel();
  addNode(model, {"body", kNone, {{500, 0, -30}}, addMesh(model, boxMesh({-25, -10, -90}, {25, 10, 90}))});
  Scene scene;
  const Box upright{{-0.25F, 0, -0.1F}, {0.25F, 1.8F, 0.1F}};
  FixUp fixUp{.up = Axis::kPlusZ, .scale = 0.01F, .ground = true, .center = true};
  EXPECT_TRUE(near(placeMended(scene, model, fixUp).bounds(), upright));
  fixUp.height = 1.8F;
  EXPECT_TRUE(fails([&] { check(fixUp); }, "not both"));
  fixUp.scale = 1;
  EXPECT_TRUE(near(placeMended(scene, model, fixUp).bounds(), upright));
  EXPECT_TRUE(fails([&] { placeMended(scene, emptyModel(), fixUp); }, "no height"));
}

TEST(FixUps, SkinnedVerticesWithNoWeightsFollow) {
  ModelData model = figure();
  auto& geometry = model.meshes[0].primitives[0].geometry;
  MeshGeometry loose = *geometry;
  loose.influences.front().weights = loose.influences.back().weights = glm::vec4(0);
  geometry = std::make_shared<MeshGeometry>(loose);
  Scene scene;
  EXPECT_TRUE(near(placeMended(scene, model, {.scale = 0.1F}).bounds(), {{-0.02F, 0, -0.01F}, {0.02F, 0.18F, 0.01F}}));
}

TEST(FixUps, SkinsClipsAndRootMotionFollow) {
  ModelData model = figure();
  addClip(model, "walk", {moves(kHips, {{0, 1, 0}, {0, 1, -1}, {0, 1, -2}})});
  Scene scene;
  const Placement placed = placeMended(scene, model, {.forward = Axis::kMinusZ, .height = 3.6F, .ground = true});
  EXPECT_NEAR(placed.bounds().min.y, 0, 1e-5);
  EXPECT_NEAR(placed.bounds().max.y, 3.6, 1e-5);
  placed.animator().play("walk", {.time = 1});
  EXPECT_TRUE(near(placed.node("hand").worldPosition(), {-1, 3, 2}));
  placed.animator().play("walk", {.rootMotion = RootMotion::kExtract});
  scene.advance(0.5);
  EXPECT_TRUE(near(placed.animator().takeRootMotion(), kZ));
}

}  // namespace
}  // namespace sconce::fixtures

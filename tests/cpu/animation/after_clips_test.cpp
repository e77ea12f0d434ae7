#include <random>

#include "support/fixtures.hpp"

namespace sconce::fixtures {
namespace {

float metresBetween(Vec3 a, Vec3 b) { return glm::distance(toGlm(a), toGlm(b)); }

/// A straight leg, with a thigh of 0.4 m that has a joint for twist, and a shin of 0.3 m. Its foot is at y = 0.3.
struct PlacedLeg {
  explicit PlacedLeg(const Transform& armature = {}) {
    const ModelDesc desc{.name = "leg",
                         .joints = {{"armature", -1, armature},
                                    {"hip", 0, {kY}},
                                    {"twist", 1, {kY * -0.2F, turn(kY, 30)}},
                                    {"knee", 2, {kY * -0.2F, turn(kY, -30)}},
                                    {"foot", 3, {kY * -0.3F}}},
                         .parts = {{.mesh = boxMesh({0, 0.3F, 0}, {0.1F, 0.4F, 0.2F}), .skin = {8, {{4}, {1}}}}}};
    model = scene.buildModel(desc);
    model.addClip({"walk", {{"hip", {0, 1}, {kY, kY + kZ}}}});
    placed = model.place();
    animator = placed.animator();
    leg = {placed.node("hip"), placed.node("knee"), placed.node("foot")};
  }
  [[nodiscard]] Quat worldRotationOf(const Node& joint) const {
    return animator.pose({&joint, 1}, PoseSpace::kWorld)[0].rotation;
  }

  Scene scene;
  Model model;
  Placement placed;
  Animator animator;
  Limb leg;
};
struct AfterClips : testing::Test, PlacedLeg {};

TEST_F(AfterClips, AStraightLegBendsForwardsOrToItsPoleAndKeepsItsFootFlat) {
  // Sides of 0.4, 0.3 and 0.5 put the knee 0.32 below the hip, and 0.24 out.
  animator.reach(leg, {0, 0.5F, 0});
  EXPECT_TRUE(near(leg.middle.worldPosition(), {0, 0.68F, 0.24F}));
  animator.reach(leg, {0, 0.5F, 0}, {.pole = Vec3{-5, 0, 0}});
  EXPECT_TRUE(near(leg.middle.worldPosition(), {-0.24F, 0.68F, 0}));
  EXPECT_TRUE(near(placed.bounds(), {{0, 0.5F, 0}, {0.1F, 0.6F, 0.2F}}));
  // The knee is still a hinge: it is the hip that has rolled.
  EXPECT_TRUE(near(leg.middle.transform().rotation, fromGlm(toGlm(turn(kY, -30)) * toGlm(turn(kX, 90)))));
}

TEST_F(AfterClips, ALegComesAsNearAsItCanToWhatItCannotReach) {
  for (const auto& [target, expected] :
       {std::pair(kY + kX * 9, kY + kX * 0.7F), {kY * 9, kY * 1.7F}, {kY + kZ * 0.01F, kY + kZ * 0.1F}}) {
    scene.advance(0);
    animator.reach(leg, target);
    EXPECT_TRUE(near(leg.end.worldPosition(), expected, 1e-3F));
  }
  animator.reach(leg, kY);
  EXPECT_NEAR(metresBetween(leg.end.worldPosition(), kY), 0.1, 1e-3);
}

TEST(TwoBoneIk, ReachesAnyTargetOnTurnedScaledAndMirroredRigs) {
  std::mt19937 random(1);
  const auto any = [&] {
    std::normal_distribution<float> normal;
    return fromGlm(glm::normalize(glm::vec3{normal(random), normal(random), normal(random)}));
  };
  for (int round = 0; round < 100; ++round) {
    PlacedLeg rig({any(), turn(any(), 77), {round % 2 == 0 ? 0.01F : -0.01F, 0.01F, 0.01F}});
    rig.placed.setTransform({any(), turn(any(), 130), {200, round % 3 == 0 ? -200.0F : 200.0F, 200}});
    rig.leg.middle.setRotation(turn(any(), static_cast<float>(round)));
    const Vec3 hip = rig.leg.upper.worldPosition(), along = any(), side = any();
    const Vec3 target = hip + along * (0.3F + 0.01F * static_cast<float>(round));
    const Quat rotation = turn(any(), 50);
    rig.animator.reach(rig.leg, target, {.pole = hip + side, .rotation = rotation});
    const Vec3 knee = rig.leg.middle.worldPosition();
    EXPECT_TRUE(near(rig.leg.end.worldPosition(), target, 1e-3F)) << round;
    EXPECT_TRUE(near(rig.worldRotationOf(rig.leg.end), rotation, 1e-3F)) << round;
    EXPECT_NEAR(metresBetween(hip, knee), 0.8, 1e-3);
    const auto across = [&](Vec3 v) { return fromGlm(glm::normalize(glm::cross(toGlm(along), toGlm(v)))); };
    EXPECT_TRUE(near(across(knee - hip), across(side), 1e-2F)) << round;
  }
}

TEST_F(AfterClips, AimTurnsByItsWeightAndNoFurtherThanItsLimit) {
  const auto aimed = [&](Vec3 target, const AimOptions& options) {
    scene.advance(0);
    animator.aim(leg.upper, target, options);
    return worldRotationOf(leg.upper);
  };
  EXPECT_TRUE(near(aimed(kY + kX, {}), turn(kY, 90)));
  EXPECT_TRUE(near(aimed(kY + kX, {.maxAngle = 40 * kDegree}), turn(kY, 40)));
  EXPECT_TRUE(near(aimed(kY + kX, {.weight = 0.25F}), turn(kY, 22.5F)));
  EXPECT_TRUE(near(aimed(kY + kX, {.axis = kY * -3}), turn(kZ, 90)));
  EXPECT_TRUE(near(aimed(kY - kZ, {}), turn(kY, 180)));
  EXPECT_TRUE(near(aimed(kY, {}), Quat{}));
}

TEST_F(AfterClips, AnOverrideCoversTheClipsUntilTimeMovesOnEvenOutOfTheirReach) {
  SceneReader reader(scene);
  const auto shownAt = [&](Vec3 where) {
    reader.prepare(viewAround(where, 1));
    return fromGlm(reader.data().instances[placed.instances()[0].index()].bounds.min);
  };
  animator.play("walk");
  scene.advance(0.5);
  shownAt({});
  const Transform far{{100, 1, 0.5F}};
  animator.overridePose({&leg.upper, 1}, {&far, 1}, PoseSpace::kModel, 0.5F);
  EXPECT_TRUE(near(shownAt({50, 0, 0}), {50, 0.3F, 0.5F}));
  scene.advance(0.25);
  EXPECT_TRUE(near(shownAt({50, 0, 0}), {0, 0.3F, 0.75F}));
}

TEST_F(AfterClips, APoseIsSetInAnySpaceAndOrderAndStays) {
  placed.setTransform({{3, 4, 5}, turn(kZ, 20), {2, 2, 2}});
  // The joint for twist lies between two of these, and is left as it is.
  const std::vector joints{leg.end, leg.upper, leg.middle};
  const std::vector<Transform> wanted{{kX, turn(kX, 10)}, {kY * 2, turn(kY, 50), {3, 3, 3}}, {kZ, turn(kZ, -70)}};
  for (const PoseSpace space : {PoseSpace::kLocal, PoseSpace::kModel, PoseSpace::kWorld}) {
    animator.setPose(joints, wanted, space);
    scene.advance(1);
    const std::vector<Transform> pose = animator.pose(joints, space);
    for (std::size_t i = 0; i < joints.size(); ++i) {
      EXPECT_TRUE(near(pose[i].position, wanted[i].position) && near(pose[i].rotation, wanted[i].rotation) &&
                  near(pose[i].scale, wanted[i].scale))
          << i;
    }
    const Node above = space == PoseSpace::kLocal   ? leg.middle
                       : space == PoseSpace::kModel ? placed.node()
                                                    : scene.addNode();
    EXPECT_TRUE(near(leg.end.worldPosition(), fromGlm(glm::vec3(toGlm(above.worldMatrix()) * glm::vec4(1, 0, 0, 1)))));
  }
  EXPECT_EQ(placed.node("twist").transform().position, kY * -0.2F);
}

TEST_F(AfterClips, ARefusedCallLeavesThePoseAlone) {
  const std::vector<Transform> before = animator.pose(placed.joints());
  const Transform moved{kX}, broken{{NAN, 0, 0}}, flat{.scale = {0, 0, 0}};
  const auto set = [&](const std::vector<Node>& joints, const std::vector<Transform>& transforms) {
    return [=, this] { animator.setPose(joints, transforms, PoseSpace::kModel); };
  };
  EXPECT_TRUE(fails(set({leg.upper, leg.end}, {moved}), "2 joints needs as many transforms, not 1"));
  EXPECT_TRUE(fails(set({leg.upper, leg.end}, {moved, broken}), "position"));
  EXPECT_TRUE(fails(set({leg.upper, leg.upper}, {moved, moved}), "'hip' is in the pose twice"));
  EXPECT_TRUE(fails(set({leg.upper, leg.end}, {flat, moved}), "'foot' is below a scale of 0"));
  EXPECT_TRUE(
      fails(set({leg.upper, model.place().node("foot")}, {moved, moved}), "'foot' is not a joint of this copy"));
  EXPECT_TRUE(fails([&] { animator.reach({leg.upper, leg.end, leg.middle}, kX); }, "'knee' is not below 'foot'"));
  EXPECT_TRUE(fails([&] { animator.reach(leg, {INFINITY, 0, 0}); }, "target"));
  EXPECT_TRUE(fails([&] { animator.aim(leg.end, kX, {.axis = {}}); }, "axis"));
  EXPECT_TRUE(fails([&] { animator.aim(leg.end, kX, {.weight = 2}); }, "weight"));
  EXPECT_EQ(animator.pose(placed.joints()), before);
}

}  // namespace
}  // namespace sconce::fixtures

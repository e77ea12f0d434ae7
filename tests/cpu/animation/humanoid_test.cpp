#include <sstream>

#include "support/fixtures.hpp"

namespace sconce::fixtures {
namespace {

/// The names of the hips, two joints of the spine and the head, and then with '*' for the side those of the upper arm,
/// lower arm, hand, index finger, upper leg, lower leg and foot. Then the two sides.
constexpr std::string_view kMixamoNames =
    "mixamorig:Hips mixamorig:Spine mixamorig:Spine1 mixamorig:Head mixamorig:*Arm mixamorig:*ForeArm mixamorig:*Hand "
    "mixamorig:*HandIndex1 mixamorig:*UpLeg mixamorig:*Leg mixamorig:*Foot Left Right";
constexpr std::string_view kBlenderNames =
    "hips spine chest head upperarm.* lowerarm.* hand.* index.* upperleg.* lowerleg.* foot.* l r";
constexpr std::string_view kGermanNames =
    "hips spine Brust Kopf Oberarm.* Unterarm.* Faust.* Zeiger.* Schenkel.* Wade.* Fuss.* l r";

/// In a T-pose, facing +Z before it is turned.
Model addHumanoid(Scene& scene, std::string_view naming, Quat facing = {}, float size = 1) {
  std::istringstream text{std::string(naming)};
  const std::vector<std::string> names{std::istream_iterator<std::string>(text), {}};
  ModelDesc desc{names[1]};
  const auto add = [&](std::string name, const std::string& side, int parent, Vec3 offset) {
    if (!side.empty()) name.replace(name.find('*'), 1, side);
    desc.joints.push_back({name, parent, {fromGlm(toGlm(facing) * toGlm(offset * size))}});
    return static_cast<int>(desc.joints.size()) - 1;
  };
  for (int i = 0; i < 4; ++i) add(names[i], "", i - 1, kY * (i == 0 ? 1 : 0.2F));
  for (const float x : {1.0F, -1.0F}) {
    const std::string& side = names[x > 0 ? 11 : 12];
    for (int i = 4, parent = 2; i < 8; ++i) parent = add(names[i], side, parent, kX * (0.2F * x));
    for (int i = 8, parent = 0; i < 11; ++i)
      parent = add(names[i], side, parent, i == 8 ? kX * (0.1F * x) : kY * -0.5F);
  }
  return scene.buildModel(desc);
}

/// Walks 1 m forwards, while every joint turns in a way of its own.
void addDance(const Model& model, Quat facing = {}) {
  const auto turned = [&](Vec3 v) { return fromGlm(toGlm(facing) * toGlm(v)); };
  ClipDesc clip{"dance", {{model.joints()[0], {0, 1}, {turned(kY), turned(kY + kZ)}}}};
  for (const std::string& joint : model.joints()) {
    const auto n = static_cast<float>(clip.keys.size());
    clip.keys.push_back({joint, {0, 1}, {}, {{}, turn(turned({std::sin(n), std::cos(n), 0.5F}), 10 + 2 * n)}});
  }
  model.addClip(clip);
}

/// The model's dance is that of a plain humanoid, at its own size.
testing::AssertionResult dances(Scene& scene, const Model& model, float size = 1) {
  const Model plain = addHumanoid(scene, kBlenderNames);
  addDance(plain);
  const Placement placed = model.place(), expected = plain.place({.scale = {size, size, size}});
  for (const Placement& each : {placed, expected}) each.animator().play("dance", {.time = 0.8});
  for (std::size_t i = 0; i < placed.joints().size(); ++i) {
    testing::AssertionResult same = near(placed.joints()[i].worldPosition(), expected.joints()[i].worldPosition());
    if (!same) return same << " at " << placed.joints()[i].name();
  }
  return testing::AssertionSuccess();
}

TEST(Humanoids, AreMatchedAcrossTheUsualNames) {
  for (const std::string_view naming : std::initializer_list<std::string_view>{
           kBlenderNames,
           "pelvis spine_01 spine_02 head upperarm_* lowerarm_* hand_* index_01_* thigh_* calf_* foot_* l r",
           "Hips Spine Chest Head *UpperArm *LowerArm *Hand *IndexProximal *UpperLeg *LowerLeg *Foot left right",
           ("J_Bip_C_Hips J_Bip_C_Spine J_Bip_C_Chest J_Bip_C_Head J_Bip_*_UpperArm J_Bip_*_LowerArm J_Bip_*_Hand "
            "J_Bip_*_Index1 J_Bip_*_UpperLeg J_Bip_*_LowerLeg J_Bip_*_Foot L R"),
           ("DEF-spine DEF-spine.001 DEF-spine.002 DEF-spine.003 DEF-upper_arm.* DEF-forearm.* DEF-hand.* "
            "DEF-f_index.01.* DEF-thigh.* DEF-shin.* DEF-foot.* L R"),
           "hip abdomen torso head *Shoulder *Elbow *Wrist *Index *Hip *Knee *Ankle L R",
           "torso_1 torso_2 torso_3 head arm_*_1 arm_*_2 arm_*_3 index_* leg_*_1 leg_*_2 leg_*_3 L R"}) {
    Scene scene;
    const Model source = addHumanoid(scene, kMixamoNames), target = addHumanoid(scene, naming, {}, 0.5F);
    addDance(source);
    EXPECT_EQ(target.addClip(source, "dance"), std::vector<std::string>{}) << naming;
    EXPECT_TRUE(dances(scene, target, 0.5F)) << naming;
  }
}

TEST(Humanoids, AClipFromARigThatFacesAnotherWayIsTurnedToFit) {
  for (const Quat facing : {turn(kY, 180), turn(kY, -90), turn(kX, 90), turn({1, 1, 1}, 120)}) {
    Scene scene;
    const Model source = addHumanoid(scene, kMixamoNames, facing), target = addHumanoid(scene, kBlenderNames);
    addDance(source, facing);
    target.addClip(source, "dance");
    EXPECT_TRUE(dances(scene, target));
  }
}

TEST(Humanoids, AClipThatMatchesNoLimbIsRefusedUntilAMapNamesThem) {
  Scene scene;
  const Model mixamo = addHumanoid(scene, kMixamoNames), german = addHumanoid(scene, kGermanNames);
  addDance(mixamo);
  EXPECT_TRUE(fails([&] { german.addClip(mixamo, "dance"); }, "no limb that the clip 'dance' moves has a match"));
  EXPECT_TRUE(fails([&] { german.addClip(mixamo, "dance"); }, "mixamorig:LeftUpLeg"));
  std::vector<JointMatch> map;
  for (std::size_t i = 2; i < mixamo.joints().size(); ++i) map.push_back({mixamo.joints()[i], german.joints()[i]});
  EXPECT_TRUE(german.addClip(mixamo, "dance", "", map).empty());
  EXPECT_TRUE(dances(scene, german));
  // These limbs are known by their shape alone.
  EXPECT_TRUE(fails([&] { addHumanoid(scene, kBlenderNames).addClip(german, "dance"); }, "no limb"));
}

TEST(Humanoids, AMapOverridesNamesAndLeavesJointsOut) {
  Scene scene;
  const Model model = addHumanoid(scene, kBlenderNames);
  model.addClip({"wave", {{"hand.l", {0}, {}, {turn(kX, 30)}}, {"head", {0}, {}, {turn(kY, 30)}}}});
  EXPECT_EQ(model.addClip(model, "wave", "look", {{"hand.l", ""}}), std::vector<std::string>{"hand.l"});
  model.addClip(model, "wave", "other", {{"hand.l", "hand.r"}});
  const Placement placed = model.place();
  placed.animator().play("other");
  EXPECT_TRUE(near(placed.node("hand.l").transform().rotation, Quat{}));
  EXPECT_FALSE(near(placed.node("hand.r").transform().rotation, Quat{}, 0.1F));

  EXPECT_TRUE(fails([&] { model.addClip(model, "wave", "x", {{"paw", "head"}}); }, "no joint is named 'paw'"));
  EXPECT_TRUE(fails(
      [&] {
        model.addClip(model, "wave", "x", {{"hips", "head"}, {"spine", "head"}});
      },
      "'head' as a target twice"));
}

}  // namespace
}  // namespace sconce::fixtures

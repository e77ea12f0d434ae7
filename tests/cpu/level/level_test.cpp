#include <gmock/gmock.h>

#include <sconce/level.hpp>

#include "support/fixtures.hpp"

namespace sconce::fixtures {
namespace {

using enum LevelEvent::Type;
using Events = std::vector<LevelEvent>;
using testing::ElementsAre;
using testing::HasSubstr;

/// A hall, and past a door at z = 0 a crypt with two enemies and a dud.
LevelDesc hallAndCrypt() {
  return {.rooms = {{"hall", {{{-5, 0, 0}, {5, 4, 10}}}}, {"crypt", {{{-5, 0, -10}, {5, 4, 0}}}, 2}},
          .doors = {{"gate", "hall", "crypt"}, {"dud", "crypt", "", {0, 0, -10}}}};
}

Sphere playerAt(float z) { return {{0, 1, z}, 0.4F}; }

TEST(Levels, ARoomLocksBehindThePlayerAndUnlocksAtTheLastDeath) {
  Scene scene;
  Level level(scene, hallAndCrypt());
  const Light light = level.doorLights(0).front();
  EXPECT_EQ(level.update(playerAt(8), 1), (Events{{kEntered, 0}}));
  EXPECT_GT(level.solids().slide(playerAt(8), {0, 0, -100}).center.z, 0.5F);
  EXPECT_EQ(level.update(playerAt(1), 1), Events{});
  EXPECT_NEAR(level.solids().slide(playerAt(1), {0, 0, -2}).center.z, -1, 1e-6);

  EXPECT_EQ(level.update(playerAt(-0.2F), 0), (Events{{kEntered, 1}}));
  EXPECT_EQ(level.update(playerAt(-0.6F), 0), (Events{{kLocked, 1}}));
  EXPECT_EQ(level.doorState(0), DoorState::kLocked);
  EXPECT_LT(level.solids().slide(playerAt(-0.6F), {0, 0, 1e6F}).center.z, -0.5F);
  scene.advance(0.15);
  EXPECT_NEAR(light.color().r, (1 + 0.03F) / 2, 1e-4);
  scene.advance(1);
  EXPECT_EQ(light.color(), DoorPalette().locked);
  EXPECT_GT(light.pulse().depth, 0);
  level.setPalette(kColorBlindPalette);
  EXPECT_EQ(light.color(), kColorBlindPalette.locked);

  level.setEnemies(1, 1);
  EXPECT_EQ(level.update(playerAt(-1), 1), Events{});
  EXPECT_EQ(level.doorOpening(0), 0);
  level.setEnemies(1, 0);
  EXPECT_EQ(level.update(playerAt(-1), 1), (Events{{kCleared, 1}}));
  scene.advance(1);
  EXPECT_EQ(light.color(), kColorBlindPalette.unlocked);
  EXPECT_EQ(light.pulse().depth, 0);
  EXPECT_EQ(level.doorOpening(0), 1);
}

TEST(Levels, ADudIsDarkAndNeverOpens) {
  Scene scene;
  Level level(scene, hallAndCrypt());
  level.setEnemies(1, 0);
  level.update(playerAt(-9), 10);
  EXPECT_EQ(level.doorState(1), DoorState::kDud);
  EXPECT_TRUE(level.doorLights(1).empty());
  EXPECT_TRUE(level.solids().sweep(playerAt(-9), {0, 0, -2}));
}

TEST(Levels, NamesMissingAndUnreachableRooms) {
  Scene scene;
  LevelDesc desc = hallAndCrypt();
  desc.doors[0].to = "cript";
  const Level level(scene, desc, {.log = [](LogLevel, std::string_view) {}});
  EXPECT_THAT(level.warnings(), ElementsAre(HasSubstr("'gate' names the room 'cript'"), HasSubstr("'crypt' cannot")));
  EXPECT_EQ(level.doorState(0), DoorState::kDud);
  desc.rooms[1].name = "hall";
  EXPECT_TRUE(fails([&] { Level(scene, desc); }, "two rooms are named 'hall'"));
  EXPECT_TRUE(fails([&] { (void)level.enemies(2); }, "no room 2"));
}

TEST(Levels, TakesItsLightsAlongAndMayOutliveTheScene) {
  auto scene = std::make_unique<Scene>();
  EXPECT_EQ(Level(*scene, hallAndCrypt()).doorLights(0).size(), 2);
  EXPECT_EQ(scene->counts().lights, 0);
  Level level(*scene, hallAndCrypt());
  scene.reset();
  EXPECT_EQ(level.update(playerAt(-3), 1), (Events{{kEntered, 1}, {kLocked, 1}}));
}

TEST(Levels, ARoomSuppliesSixteenLightsAndWarnsOnceOfMore) {
  Scene scene;
  std::vector<std::string> lines;
  Level level(scene, hallAndCrypt(), {.log = [&](LogLevel, std::string_view line) { lines.emplace_back(line); }});
  for (int i = 1; i <= 20; ++i)
    scene.addLight({.transform = {{0, 2, -5}}, .intensity = 100.0F * static_cast<float>(i)});
  EXPECT_EQ(level.fixedLights(scene, 0), std::vector{level.doorLights(0)[0]});
  const std::vector<Light> lights = level.fixedLights(scene, 1);
  ASSERT_EQ(lights.size(), 16);
  EXPECT_EQ(lights.front(), level.doorLights(0)[1]);
  EXPECT_EQ(lights.back().intensity(), 600);
  EXPECT_EQ(level.fixedLights(scene, 1), lights);
  EXPECT_THAT(lines, ElementsAre(HasSubstr("'crypt' has 21 lights")));
}

TEST(Levels, ADoorsLightKeepsBelowALowCeilingAndCountsForItsRoom) {
  Scene scene;
  scene.addInstance(scene.addMesh(boxMesh({-5, 2.7F, 0}, {5, 2.9F, 10})), scene.addMaterial());
  LevelDesc desc = hallAndCrypt();
  desc.rooms[1].volumes[0].max.y = 2;
  Level level(scene, desc);
  const Light inHall = level.doorLights(0)[0], inCrypt = level.doorLights(0)[1];
  EXPECT_THAT(inHall.worldPosition().y, testing::AllOf(testing::Gt(2.5F), testing::Lt(2.7F)));
  EXPECT_FLOAT_EQ(inCrypt.worldPosition().y, 3);
  EXPECT_EQ(level.fixedLights(scene, 0), std::vector{inHall});
  EXPECT_EQ(level.fixedLights(scene, 1), std::vector{inCrypt});
}

void addMarked(ModelData& model, NodeData node, const std::string& extras) {
  node.details = model.nodeDetails.size();
  model.nodeDetails.push_back({.extras = extras});
  addNode(model, std::move(node));
}

TEST(Levels, AreReadFromExtras) {
  ModelData model = emptyModel();
  addMarked(model, {"A", kNone, {{9, 2, 0}, {}, {4, 2, 4}}}, R"({"sconce_room":"crypt","sconce_enemies":3})");
  addMarked(model, {"B", kNone, {{0, 2, 0}, {}, {4, 2, 4}}}, R"({"sconce_room":"hall","sconce_start":true})");
  addMarked(model, {"C", kNone, {{9, 2, 8}, {}, {4, 2, 4}}}, R"({"sconce_room":"crypt"})");
  // Thin along its own X, and turned.
  const std::uint32_t leaf = addMesh(model, boxMesh({-0.1F, -1.5F, -1}, {0.1F, 1.5F, 1}));
  addMarked(model, {"Gate", kNone, {{4.5F, 1.5F, 1}, turn(kY, 30)}, leaf},
            R"({"sconce_door":"hall","sconce_to":"crypt"})");
  addMarked(model, {"Wall", kNone, {{0, 1.5F, -4}, turn(kY, 90)}, leaf}, R"({"sconce_solid":1,"other":[]})");

  Scene scene;
  const Placement placed = addModel(scene, model).place({{100, 0, 0}, {}, {2, 2, 2}});
  Level level(scene, readLevel(placed));
  const LevelDesc& desc = level.desc();
  ASSERT_EQ(desc.rooms.size(), 2);
  EXPECT_EQ(desc.rooms[0].name, "hall");
  EXPECT_EQ(level.enemies(1), 3);
  EXPECT_EQ(level.roomAt({118, 1, 20}), 1);
  EXPECT_TRUE(near(desc.doors.at(0).position, {109, 0, 2}));
  EXPECT_TRUE(near(desc.doors.at(0).size, {4, 6, 0.4F}));
  EXPECT_NEAR(desc.doors.at(0).yaw, 120 * kDegree, 1e-5);
  EXPECT_NEAR(level.solids().raycast({{100, 1, 0}}).value_or(Impact{}).distance, 7.8, 1e-4);
  level.update({{107.5F, 1, 2}, 0.4F}, 1);
  EXPECT_TRUE(near(placed.node("Gate").worldPosition(), {109, 9, 2}));
}

TEST(Levels, BadExtrasNameTheNode) {
  for (const char* extras : {R"({"sconce_rom":"a"})", R"({"sconce_room":1})", R"({"sconce_to":"a"})",
                             R"({"sconce_room":"a","sconce_enemies":-1})", R"({"sconce_solid":"yes"})"}) {
    ModelData model = emptyModel();
    addMarked(model, {"Cube"}, extras);
    Scene scene;
    EXPECT_TRUE(fails([&] { (void)readLevel(addModel(scene, model).place()); }, "'Cube'", ErrorCode::kBadFile));
  }
}

}  // namespace
}  // namespace sconce::fixtures

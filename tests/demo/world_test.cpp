#include "show/world.hpp"

#include <gtest/gtest.h>

#include <set>

#include "game/bot.hpp"
#include "show/layers.hpp"

// What the scene holds as a game goes on. None of this needs a GPU.

namespace demo {
namespace {

void advance(World& world, const Input& input, int ticks = 1) {
  for (int tick = 0; tick < ticks; ++tick) {
    world.step(input);
    world.show(kTickSeconds);
  }
}

void face(World& world, Vec3 point) {
  const Player& player = world.game().player;
  advance(world, {.yaw = turnTowards(player.yaw, yawOf(point - player.feet), kPi)});
}

std::vector<Instance> instancesOn(const World& world, LayerMask layer) {
  std::vector<Instance> instances = world.scene().instances();
  std::erase_if(instances, [&](const Instance& instance) { return instance.layers() != layer; });
  return instances;
}

/// The room that the player is in or was last in.
const RoomDesc& roomOf(const Game& game) { return game.level.desc().rooms[game.level.currentRoom().value_or(0)]; }

/// Those that shine in the player's room. Only door beams have a pattern.
std::vector<Light> beamsAroundPlayer(const World& world) {
  std::vector<Light> beams = world.scene().lights();
  std::erase_if(beams, [&](const Light& light) {
    return !light.pattern().valid() || !light.enabled() || !light.node().visible() ||
           !holds(roomOf(world.game()), light.worldPosition());
  });
  return beams;
}

/// Metres to the first wall, floor or door.
float depthAlong(const Scene& scene, Vec3 eye, Vec3 way) {
  for (float depth = 0.3F;;) {
    const std::optional<RayHit> hit = scene.raycast({eye + way * depth, way});
    if (!hit) return 1000;
    depth += hit->distance + 0.01F;
    if (hit->instance.layers() == kWorldLayer) return depth;
  }
}

std::set<std::array<float, 3>> lightsIn(const Scene& scene, const RoomDesc& room) {
  std::set<std::array<float, 3>> places;
  for (const Light& light : scene.query(room.volumes.front()).lights) {
    const Vec3 place = light.worldPosition();
    if (holds(room, {place.x, 1, place.z})) places.insert({place.x, place.y, place.z});
  }
  return places;
}

TEST(DemoWorld, StreamingHidesNothingThatThePlayerCouldSee) {
  World streamed({.seed = 1}), whole({.seed = 1, .spectator = Transform{}});
  Bot bot(streamed.plan());
  const Game& game = streamed.game();
  int looksThroughDoors = 0;
  std::size_t mostInstances = 0;
  while (game.roomsCleared < 3 && game.tick < 5000) {
    const Input input = bot.play(game);
    advance(streamed, input);
    advance(whole, input);
    mostInstances = std::max(mostInstances, streamed.scene().counts().instances);
    if (game.tick % 4 != 0) continue;
    const Vec3 eye = game.player.eye();
    for (const DoorDesc& door : game.level.desc().doors) {
      if (length(door.position - eye) > 2 * kHalfRoom) continue;
      // At the gap that a door opens first.
      const Vec3 way = unit(door.position + kUp * 0.15F - eye);
      const float depth = depthAlong(whole.scene(), eye, way);
      ASSERT_NEAR(depthAlong(streamed.scene(), eye, way), depth, 1e-3F) << "tick " << game.tick;
      const std::optional<std::size_t> seen = game.level.roomAt(eye + way * (depth - 0.1F));
      if (!seen || seen == game.level.currentRoom()) continue;
      const RoomDesc& room = game.level.desc().rooms[*seen];
      ASSERT_EQ(lightsIn(streamed.scene(), room), lightsIn(whole.scene(), room)) << "tick " << game.tick;
      ++looksThroughDoors;
    }
  }
  EXPECT_GT(looksThroughDoors, 5);
  EXPECT_LT(mostInstances, whole.scene().counts().instances * 2 / 3);
}

TEST(DemoWorld, ARestartLeavesNothingOfTheGameBehind) {
  World world({.seed = 2});
  const auto census = [&] {
    const Scene& scene = world.scene();
    const SceneCounts counts = scene.counts();
    return std::array{counts.nodes,  counts.instances, counts.materials,        counts.textures,
                      counts.meshes, counts.lights,    scene.emitters().size(), scene.decals().size()};
  };
  const auto atFirst = census();
  world.rehearse();
  ASSERT_EQ(world.scene().decals().size(), 2U);
  world.restart();
  EXPECT_EQ(census(), atFirst);
  advance(world, {.yaw = 0.1F, .fire = true}, 60);
  Bot bot(world.plan());
  while (world.game().tick < 900) advance(world, bot.play(world.game()));
  ASSERT_NE(census(), atFirst);
  world.restart();
  EXPECT_EQ(census(), atFirst);
}

TEST(DemoWorld, BeamsAreRedInAFightAndThenGreenOnlyWhereEnemiesAreLeft) {
  // Seed 1's first fight is in a room with two doors: back to the start, and on to a room with enemies.
  World world({.seed = 1});
  const Game& game = world.game();
  Bot bot(world.plan());
  while (std::ranges::none_of(game.enemies, &Enemy::alive) && game.tick < 1000) advance(world, bot.play(game));
  advance(world, {}, 40);
  ASSERT_EQ(beamsAroundPlayer(world).size(), 2U);
  for (const Light& beam : beamsAroundPlayer(world)) EXPECT_EQ(beam.color(), DoorPalette{}.locked);

  while (game.roomsCleared == 0 && game.tick < 2000) advance(world, bot.play(game));
  advance(world, {}, 40);
  ASSERT_EQ(beamsAroundPlayer(world).size(), 1U);
  const Light beam = beamsAroundPlayer(world).front();
  EXPECT_EQ(beam.color(), DoorPalette{}.unlocked);
  const Box& room = roomOf(game).volumes.front();
  const Vec3 behindIt = beam.worldPosition() + unit(flat(beam.worldPosition() - mix(room.min, room.max, 0.5F))) * 3;
  EXPECT_GT(game.level.enemies(game.level.roomAt(behindIt).value_or(0)), 0);
}

TEST(DemoWorld, TheWeaponStaysOutOfAWallThatThePlayerRunsInto) {
  World world({.seed = 1});
  face(world, {-6, 0, 4});
  advance(world, {.forward = 1}, 90);
  const std::vector<Instance> weapon = instancesOn(world, kWeaponLayer);
  ASSERT_FALSE(weapon.empty());
  const Player& player = world.game().player;
  ASSERT_LT(depthAlong(world.scene(), player.eye(), heading(player.yaw)), 0.7F);
  for (int tick = 0; tick < 60; ++tick) {
    advance(world, {.forward = 1, .pitch = tick < 20 ? 0.07F : -0.07F, .fire = true});
    for (const Instance& part : weapon) {
      const auto [min, max] = part.bounds();
      EXPECT_LT(length(mix(min, max, 0.5F) - player.eye()) + length(max - min) / 2, player.head().radius);
    }
  }
}

TEST(DemoWorld, AShotLeavesSparksSmokeAndAMarkOnTheStoneThatFades) {
  World world({.seed = 1});
  face(world, {-6, 0, 4});
  const Scene& scene = world.scene();
  const auto burstsAlive = [&] {
    return std::ranges::count_if(scene.emitters(), [](const Emitter& emitter) {
      return emitter.desc().rate == 0 && emitter.particleCount() > 0;
    });
  };
  ASSERT_EQ(burstsAlive(), 0);
  advance(world, {.fire = true});
  advance(world, {}, 20);
  EXPECT_EQ(burstsAlive(), 2);
  ASSERT_EQ(scene.decals().size(), 2U);
  // The wall's plane is at x = -6, and its stones stand out by less than 8 cm.
  const Vec3 mark = scene.decals().front().worldPosition();
  EXPECT_NEAR(mark.x, -5.96F, 0.04F);
  EXPECT_NEAR(mark.z, 4, 0.15F);
  world.show(5);
  EXPECT_EQ(scene.decals().size(), 1U);
  world.show(60);
  EXPECT_EQ(scene.decals().size(), 0U);
  EXPECT_EQ(burstsAlive(), 0);
}

TEST(DemoWorld, TheBodyFollowsThePlayerAndOnlyMirrorsShowIt) {
  World world({.seed = 1});
  advance(world, {.forward = 1}, 40);
  const std::vector<Instance> body = instancesOn(world, kBodyLayer);
  ASSERT_FALSE(body.empty());
  EXPECT_TRUE(holds(body.front().bounds(), world.game().player.feet + kUp));
  EXPECT_EQ(world.camera().layers().seen & kBodyLayer, 0U);
  EXPECT_NE(world.camera().layers().reflected & kBodyLayer, 0U);

  // The first room's mirror is in the middle of the wall at x = 6.
  const std::optional<RayHit> hit = world.scene().raycast({{3, 1.6F, 0.1F}, {1, 0, 0}});
  const Surface glass = hit ? hit->instance.material().surface() : Surface{};
  EXPECT_EQ(glass.roughness, 0);
  EXPECT_EQ(glass.metallic, 1);
}

}  // namespace
}  // namespace demo

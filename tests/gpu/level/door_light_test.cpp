#include <sconce/level.hpp>

#include "gpu/support/gpu_test.hpp"

namespace sconce::test {
namespace {

class DoorLights : public GpuTest {};

TEST_F(DoorLights, AreRedThenGreenWithNoShadowRedrawnAndTheDudStaysDark) {
  LevelDesc desc{.rooms = {{"arena", {{{-10, 0, 0}, {10, 4, 20}}}, 1}, {"beyond"}}};
  for (const float x : {-7.5F, -2.5F, 2.5F, 7.5F})
    desc.doors.push_back({"door", "arena", x < 7 ? "beyond" : "", {x, 0, 0}});
  addFloor(30);
  addBox({-10, 0, -0.1F}, {10, 4, 0.1F});
  Level level(scene, desc);
  size = {129, 49};
  look({0, 1.5F, 9}, {0, 1.5F, 0});
  const Sphere player{{0, 1, 9}, 0.4F};
  const auto expectDoors = [&](const HdrImage& image, Color color) {
    for (const DoorDesc& door : desc.doors) {
      const glm::vec3 nits = radianceAt(image, door.position + Vec3{0, 1.2F, 0.1F});
      const float brightest = std::max(nits.r, nits.g);
      if (door.to.empty()) {
        EXPECT_EQ(nits, glm::vec3(0));
      } else {
        EXPECT_GT(brightest, 0.3F);
        EXPECT_TRUE(sameColor(nits / brightest, {color.r, color.g, color.b}));
      }
    }
  };

  level.update(player, 0);
  scene.advance(1);
  expectDoors(draw(), DoorPalette().locked);
  EXPECT_GE(statistics().lightsShadowed, 3);
  draw();

  level.setEnemies(0, 0);
  for (int frame = 0; frame < 4; ++frame) {
    level.update(player, 0.1F);
    scene.advance(0.1);
    draw();
    EXPECT_EQ(statistics().shadowPagesDrawn, 0);
  }
  expectDoors(draw(), DoorPalette().unlocked);

  configure("lighting=fixed16");
  const std::vector<Light> lights = level.fixedLights(scene, 0);
  EXPECT_EQ(lights.size(), 3);
  renderer().setFixedLights(lights);
  expectDoors(draw(), DoorPalette().unlocked);
  renderer().setFixedLights({});
}

}  // namespace
}  // namespace sconce::test

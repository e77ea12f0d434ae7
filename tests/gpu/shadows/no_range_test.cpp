#include "gpu/support/gpu_test.hpp"
#include "support/fixtures.hpp"

namespace sconce::test {
namespace {

class NoRanges : public GpuTest {
 protected:
  /// Closed rooms of 4 m, each with a lamp that would reach 100 m, on a grid of 4.2 m. They are those from `first` to
  /// `last` places away from the one at the origin.
  void addRooms(int first, int last) {
    for (int x = -last; x <= last; ++x) {
      for (int z = -last; z <= last; ++z) {
        if (std::max(std::abs(x), std::abs(z)) < first) continue;
        const Vec3 middle{4.2F * x, 0, 4.2F * z};
        scene.addInstance(room_, matte_, {middle});
        addPointLight(middle + Vec3{0.3F, 2.5F, 0.2F}, 100);
      }
    }
  }

  /// Lamps in closed rooms under the floor, which make the scene a crowded one.
  void addCellar() {
    for (int i = 0; i < 20; ++i) {
      scene.addInstance(room_, matte_, {{5.F * i - 50, -10, 0}});
      addPointLight({5.F * i - 50, -8, 0}, 100);
    }
  }

  /// Lux on the floor at y = 0 in that pixel, by the formula, where nothing hides a light.
  [[nodiscard]] float expectedLux(const std::vector<LightDesc>& lights, Pixel pixel) const {
    const Ray ray = rayThrough(pixel);
    const glm::vec3 point = toGlm(ray.origin + ray.direction * (-ray.origin.y / ray.direction.y));
    float lux = 0;
    for (const LightDesc& light : lights)
      lux += light.color.g * illuminance(light, point) * towardsLight(light, point).y;
    return lux;
  }

  /// Lamps of unlike strength and colour above a floor.
  std::vector<LightDesc> addCanopy(int count) {
    std::vector<LightDesc> lights;
    for (int i = 0; i < count; ++i) {
      const float angle = 2.4F * i, radius = 15 * std::sqrt((i + 0.5F) / count);
      lights.push_back(
          {.transform = {.position = {radius * std::cos(angle), 2 + i % 5 * 0.5F, radius * std::sin(angle)}},
           .color = {1, 0.4F + i % 4 * 0.2F, 0.5F},
           .intensity = 100.F + i % 7 * 100});
      scene.addLight(lights.back());
    }
    return lights;
  }

 private:
  Mesh room_ = addMesh(roomMesh({-2, 0, -2}, {2, 3, 2}));
  Material matte_ = addMaterial();
};

TEST_F(NoRanges, LampsInOtherClosedRoomsCostNothing) {
  look({1.5F, 1.6F, 1.5F}, {-2, 1, -1});
  addRooms(0, 0);
  const HdrImage alone = draw();
  // Rooms are static at once only if the twin sees them arrive in free slots.
  drawTwin("shadow_cache=off");
  const auto costWith = [&](int first, int last) {
    addRooms(first, last);
    drawTwin("shadow_cache=off");
    EXPECT_TRUE(samePicture(twinView().radiance(), alone));
    twinView().wait();
    return twinView().statistics();
  };
  const Statistics few = costWith(1, 3), many = costWith(4, 12);
  EXPECT_GT(few.shadowPagesDrawn, 0U);
  EXPECT_LE(few.lightsVisible, 9U);
  EXPECT_LE(many.lightsVisible, few.lightsVisible);
  EXPECT_LE(many.shadowPagesDrawn, few.shadowPagesDrawn);
  EXPECT_LE(many.shadowRays, few.shadowRays);
}

TEST_F(NoRanges, DynamicCastersBehindWallsRedrawNothing) {
  look({1.5F, 1.6F, 1.5F}, {-2, 1, -1});
  addRooms(0, 0);
  addRooms(2, 3);
  const Instance caster = addSphere({-4.2F, 1, 0}, 0.4F), farCaster = addSphere({-8.4F, 1, 0}, 0.4F);
  settle();
  const HdrImage still = draw();
  for (int step = 1; step <= 8; ++step) {
    caster.setPosition({-4.2F, 1, 0.1F * step});
    farCaster.setPosition({-8.4F, 1, 0.1F * step});
    EXPECT_TRUE(samePicture(draw(), still)) << step;
    // A page that was drawn while its walls were still dynamic learns their depth from one more drawing.
    if (step == 1) continue;
    EXPECT_EQ(statistics().shadowPagesDrawn, 0U) << step;
  }
  caster.setPosition({-1, 1, -0.5F});
  draw();
  EXPECT_GT(statistics().shadowPagesDrawn, 0U);
}

TEST_F(NoRanges, AMovingLampGetsPagesOnlyWhereManyPixelsWantThem) {
  addCellar();
  addFloor(40);
  addQuad({-10, 2, 0}, {10, 0, 0}, {0, 0, 10});
  LightDesc desc{.transform = {.position = {0, 8, 0}}, .intensity = 100};
  const Light lamp = scene.addLight(desc);
  for (const int side : {9, 129}) {
    size = {side, side};
    lookDown({0, 1, 0}, 16);
    settle();
    for (int step = 0; step < 3; ++step) {
      desc.transform.position.z += 0.05F;
      lamp.setPosition(desc.transform.position);
      const HdrImage image = draw();
      EXPECT_EQ(statistics().shadowPagesDrawn > 0, side > 9) << side;
      EXPECT_EQ(luxAt(image, {-3, 0, 0}), 0);
      const float expected = expectedLux({desc}, pixelOf({3, 0, 0}));
      EXPECT_NEAR(luxAt(image, {3, 0, 0}), expected, 0.02F * expected);
    }
    if (side > 9) continue;
    draw();
    EXPECT_GT(statistics().shadowPagesDrawn, 0U) << "once it stands still";
  }
}

TEST_F(NoRanges, HundredsOfLampsOnAPixelLoseNoEnergy) {
  addFloor(60);
  const std::vector<LightDesc> lights = addCanopy(300);
  look({0, 1.5F, 4}, {0, 0, 2});
  const HdrImage image = draw();
  float sum = 0, expectedSum = 0;
  for (int i = 0; i < size.width * size.height; i += 7) {
    const Pixel pixel{i % size.width, i / size.width};
    const float lux = at(image, pixel).g * kPi, expected = expectedLux(lights, pixel);
    // There the filter lacks some of its lists.
    const bool atEdge = std::min({pixel.x, pixel.y, size.width - 1 - pixel.x, size.height - 1 - pixel.y}) < 4;
    ASSERT_NEAR(lux, expected, (atEdge ? 0.2F : 0.1F) * expected) << pixel.x << ", " << pixel.y;
    sum += lux;
    expectedSum += expected;
  }
  EXPECT_NEAR(sum / expectedSum, 1, 0.01);
}

TEST_F(NoRanges, AStillPictureHoldsStill) {
  size = {33, 25};
  addFloor(60);
  addCanopy(150);
  for (const float x : {-1.F, 0.5F}) addBox({x, 0, x}, {x + 0.5F, 1.5F, x + 0.5F});
  look({0, 2, 4}, {});
  settle();
  const HdrImage first = draw();
  EXPECT_GT(meanOf(first), 0);
  for (int frame = 1; frame <= 16; ++frame) {
    ASSERT_TRUE(samePicture(draw(), first)) << "frame " << frame;
  }
}

TEST_F(NoRanges, FaintLightDoesNotCrossAWallThatIsSeenEdgeOn) {
  size = {64, 32};
  // The camera sees through the back of the ceiling.
  add(roomMesh({-4, 0, -2}, {4, 3, 2}));
  addQuad({0, 1.5F, 0}, {0, 0, 2}, {0, 1.5F, 0});
  for (int i = 0; i < 200; ++i) addPointLight({-0.2F - i % 20 * 0.18F, 2.5F, std::floor(i / 20.F) * 0.3F - 1.5F}, 10);
  lookDown({0, 20, 0}, 3.9F);
  const HdrImage image = draw();
  for (int i = 0; i < size.width * size.height; ++i) {
    const Pixel pixel{i % size.width, i / size.width};
    ASSERT_EQ(at(image, pixel).g > 0, pixel.x < size.width / 2) << pixel.x << ", " << pixel.y;
  }
}

TEST_F(NoRanges, ABeamThroughASmallHoleIsThereInTheFirstFrame) {
  addCellar();
  addFloor(40);
  // A roof at 2 m, with a hole of 4 cm. The beam is 16 cm wide on the floor.
  for (const float side : {-1.F, 1.F}) {
    addQuad({side * 10.02F, 2, 0}, {10, 0, 0}, {0, 0, 20});
    addQuad({0, 2, side * 10.02F}, {0.02F, 0, 0}, {0, 0, 10});
  }
  // Only static walls bound a light's reach.
  settle();
  const LightDesc lamp{.transform = {.position = {0.1F, 2 + 2 / 3.F, 0.07F}}, .intensity = 100};
  scene.addLight(lamp);
  const Vec3 spot{-0.3F, 0, -0.21F};
  lookDown({0, 1, 0}, 1.5F);
  const HdrImage image = draw();
  const float expected = expectedLux({lamp}, pixelOf(spot));
  for (const float x : {-0.04F, 0.F, 0.04F}) {
    for (const float z : {-0.04F, 0.F, 0.04F})
      EXPECT_NEAR(luxAt(image, spot + Vec3{x, 0, z}), expected, 0.02F * expected);
  }
  EXPECT_EQ(luxAt(image, spot + Vec3{0.12F, 0, 0}), 0);
}

TEST_F(NoRanges, AnOpenedDoorLetsTheLightThroughAtOnce) {
  size = {17, 17};
  addCellar();
  add(roomMesh({-20, 0, -2}, {20, 3, 2}));
  const LightDesc lamp{.transform = {.position = {-3, 2, 0}}, .intensity = 1000};
  scene.addLight(lamp);
  const Vec3 spot{12, 0, 0};
  lookDown(spot + Vec3{0, 1, 0}, 2);
  const float expected = expectedLux({lamp}, pixelOf(spot));
  const std::vector<std::function<void(const Instance&)>> openings{
      [](const Instance& door) { door.remove(); },
      [](const Instance& door) {
        door.setPosition({0, 30, 0});
      },
      [](const Instance& door) { door.setVisible(false); }, [](const Instance& door) { door.setCastsShadow(false); }};
  for (std::size_t i = 0; i < openings.size(); ++i) {
    const Instance door = addBox({-0.05F, 0, -2}, {0.05F, 3, 2});
    EXPECT_EQ(largestOf(draw()), 0) << i;
    settle();
    EXPECT_EQ(largestOf(draw()), 0) << i;
    openings[i](door);
    EXPECT_NEAR(luxAt(draw(), spot), expected, 0.02F * expected) << i;
  }
}

TEST_F(NoRanges, ThousandsOfLampsOnOneSpotAddUp) {
  constexpr int kCount = 3000, kFilterRadius = 16;
  size = {49, 15};
  addFloor(10);
  addQuad({-2, 1, 0}, {2, 0, 0}, {0, 0, 4});
  const LightDesc lamp{.transform = {.position = {0, 2, 0}}, .intensity = 1, .range = 20};
  for (int i = 0; i < kCount; ++i) scene.addLight(lamp);
  lookDown({0, 0.5F, 0}, 0.3F);
  const HdrImage image = draw();
  for (int i = 0; i < size.width * size.height; ++i) {
    const Pixel pixel{i % size.width, i / size.width};
    if (std::abs(pixel.x - size.width / 2) <= kFilterRadius) continue;
    const float expected = pixel.x < size.width / 2 ? 0 : kCount * expectedLux({lamp}, pixel);
    ASSERT_NEAR(at(image, pixel).g * kPi, expected, 0.05F * expected) << pixel.x << ", " << pixel.y;
  }
}

TEST_F(NoRanges, LampsThatTheAtlasHasNoRoomForAreCountedAndStillShadowed) {
  configure("shadow_memory_mb=8");
  size = {192, 192};
  addFloor(80);
  // It hides the left half of the floor from the lamps, and the camera sees through its back.
  addQuad({-20, 0.25F, 0}, {20, 0, 0}, {0, 0, 40});
  for (int i = 0; i < 64 * 64; ++i) addPointLight({i % 64 - 31.5F, 0.5F, std::floor(i / 64.F) - 31.5F}, 1, 1.1F);
  lookDown({0, 20, 0}, 64);
  const HdrImage first = draw();
  const std::uint32_t over = statistics().lightsOverShadowBudget;
  EXPECT_GT(over, 0U);

  HdrImage expected = drawTwin("shadows=off");
  for (int i = 0; i < 3 * size.width * size.height; ++i) {
    const int right = i / 3 % size.width - size.width / 2;
    if (right < -3) {
      ASSERT_EQ(first.rgb[i], 0) << "pixel " << i / 3;
    }
    if (right < 3) expected.rgb[i] = first.rgb[i];
  }
  EXPECT_TRUE(samePicture(first, expected));
  EXPECT_TRUE(samePicture(draw(), first));
  EXPECT_EQ(statistics().lightsOverShadowBudget, over);
}

TEST(BlendersModes, LightAHallAlike) {
  // In a scene of its own: once a cutoff is set, as the shared scene's is, a dim file's lights reach less far.
  Scene scene;
  scene.addInstance(scene.addMesh(roomMesh({-20, 0, -20}, {20, 6, 20})), scene.addMaterial(kMatte));
  const Camera camera = scene.addCamera(lookAt({0, 3, 19}, {}));
  Renderer renderer = makeRenderer(scene);
  std::optional<HdrImage> first;
  for (const float candela : {543.F, 10.F, 0.796F}) {
    ModelData data = fixtures::emptyModel();
    data.lights.push_back({.intensity = candela});
    fixtures::addNode(data, {.name = "lamp", .transform = {.position = {0, 4, 0}}, .light = 0});
    const Model model = addModel(scene, std::move(data));
    model.place();
    View view(renderer, {65, 49});
    view.draw(camera);
    HdrImage image = view.radiance();
    for (float& value : image.rgb) value /= candela;
    EXPECT_GT(std::ranges::min(image.rgb), 0) << candela;
    EXPECT_TRUE(samePicture(image, first ? *first : first.emplace(image))) << candela;
    model.unload();
  }
}

}  // namespace
}  // namespace sconce::test

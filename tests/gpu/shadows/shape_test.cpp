#include "gpu/support/random_level.hpp"
#include "gpu/support/ray_tracing.hpp"

namespace sconce::test {
namespace {

class ShadowShape : public GpuTest {
 protected:
  ShadowShape() { size = {97, 73}; }

  testing::AssertionResult matchesRays(int slack = 3) {
    return sameButForEdges(draw(), traceRays(scene, camera, size), slack);
  }

  /// The least and the greatest ratio to the unshadowed picture, over the pixels that are lit there.
  std::pair<float, float> shareOfUnshadowed() {
    const HdrImage shadowed = draw(), open = drawTwin("shadows=off");
    EXPECT_GT(meanOf(open), 0);
    float least = 1, most = 0;
    for (std::size_t i = 0; i < open.rgb.size(); ++i) {
      if (open.rgb[i] == 0) continue;
      least = std::min(least, shadowed.rgb[i] / open.rgb[i]);
      most = std::max(most, shadowed.rgb[i] / open.rgb[i]);
    }
    return {least, most};
  }

  Light addSpot(Vec3 position, Vec3 target, float inner, float outer) {
    return scene.addLight({.type = LightType::kSpot,
                           .transform = lookAt(position, target),
                           .intensity = 100,
                           .range = 30,
                           .innerCone = inner * kDegree,
                           .outerCone = std::min(outer * kDegree, kPi / 2)});
  }

  /// In metres, along the middle row: where the light is from 10% to 90% of the unshadowed.
  float penumbraWidth() {
    const HdrImage shadowed = draw(), open = drawTwin("shadows=off");
    int count = 0;
    for (Pixel pixel{0, size.height / 2}; pixel.x < size.width; ++pixel.x) {
      count += std::abs(at(shadowed, pixel).g / at(open, pixel).g - 0.5F) < 0.4F;
    }
    return count * camera.lens().height / size.height;
  }
};

TEST_F(ShadowShape, CubeFacesHaveNoSeams) {
  for (const Vec3 axis : {Vec3{2, 0, 0}, Vec3{0, 2, 0}, Vec3{0, 0, 2}}) {
    const Vec3 next{axis.z, axis.x, axis.y}, last{axis.y, axis.z, axis.x};
    addQuad(axis, last, next);
    addQuad(axis * -1, next, last);
  }
  const Light light = addPointLight({}, 100, 20);
  camera.setLens({.verticalFov = 2});
  for (const float radius : {0.3F, 0.F}) {
    light.setSourceRadius(radius);
    for (const Vec3 corner : {Vec3{1, 1, 1}, Vec3{1, -1, -1}, Vec3{-1, 1, -1}, Vec3{-1, -1, 1}}) {
      look({}, corner);
      EXPECT_GT(shareOfUnshadowed().first, 0.99) << "radius " << radius;
    }
  }

  addBox({-0.2F, 0.475F, 0.475F}, {1.2F, 0.525F, 0.525F});
  camera.setLens({.verticalFov = 1.4F});
  look({1, 0.3F, 1}, {1.7F, 2, 2});
  EXPECT_TRUE(matchesRays());
}

TEST_F(ShadowShape, NoTapReadsAnotherLightsPage) {
  configure("shadow_detail=0.02");
  addFloor(20);
  addQuad({-2, 2.8F, 0}, {0.1F, 0, 0}, {0, 0, -0.1F});
  const Light blocked = addSpot({-2, 3, 0}, {-2, 0, 0}, 19, 20), clear = addSpot({2, 3, 0}, {2, 0, 0}, 19, 20);
  lookDown({0, 2, 0}, 5);
  for (const float radius : {0.F, 0.01F}) {
    blocked.setSourceRadius(radius);
    clear.setSourceRadius(radius);
    blocked.setEnabled(false);
    const HdrImage clearAlone = drawTwin("shadows=off");
    blocked.setEnabled(true);
    EXPECT_TRUE(samePicture(draw(), clearAlone));
    EXPECT_EQ(statistics().lightsShadowed, 2U);
  }
}

TEST_F(ShadowShape, AGrazingLightLeavesNoAcneAndNoGap) {
  addFloor(20);
  addPointLight({0, 0.3F, 0}, 100, 15);
  for (const char* detail : {"shadow_detail=0.25", "shadow_detail=1", "shadow_detail=4"}) {
    SCOPED_TRACE(detail);
    configure(detail);
    lookDown({0, 5, 0}, 20);
    EXPECT_GT(shareOfUnshadowed().first, 0.98);

    const Instance box = addBox({2, 0, -0.25F}, {2.5F, 0.5F, 0.25F});
    lookDown({2.5F, 5, 0}, 1);
    const HdrImage image = draw();
    EXPECT_GT(luxAt(image, {1.95F, 0, 0}), 3);
    for (const float x : {2.52F, 2.55F, 2.6F, 3.F}) EXPECT_EQ(luxAt(image, {x, 0, 0}), 0) << x;
    box.remove();
  }
}

TEST_F(ShadowShape, CastersBehindTheCameraAreThereOnTheFirstFrame) {
  addQuad({0, 0, -4}, {6, 0, 0}, {0, 6, 0});
  addQuad({0, 0, 6}, {0, 9, 0}, {9, 0, 0});
  addBox({-0.1F, -2, 1.4F}, {0.1F, 2, 1.6F});
  addBox({0.5F, -2, 4}, {1, 2, 4.5F});
  addPointLight({0, 2, 3}, 100, 20);
  const HdrImage ahead = draw();
  EXPECT_EQ(luxAt(ahead, {0, 0, -4}), 0);
  EXPECT_TRUE(sameButForEdges(ahead, traceRays(scene, camera, size), 3));

  look({}, {0, 0, 1});
  EXPECT_TRUE(matchesRays());

  View second(renderer(), size);
  look({3, 1, 0}, {0, 0, -4});
  second.draw(camera);
  EXPECT_TRUE(sameButForEdges(second.radiance(), traceRays(scene, camera, size), 3));

  view().cut();
  look({-3, 1, -2}, {0, 0, 6});
  EXPECT_TRUE(matchesRays());
}

TEST_F(ShadowShape, AMaskedShadowHasTheHolesThatShow) {
  addFloor(10);
  const Surface masked{.emissive = {50, 0, 0}, .alphaMode = AlphaMode::kMask};
  addQuad({0, 1, 0}, {0.5F, 0, 0}, {0, 0, -0.5F}, masked)
      .material()
      .setTexture(TextureSlot::kBaseColor, addTexture(checkerImage()));
  for (const LightType type : {LightType::kPoint, LightType::kSpot, LightType::kDirectional}) {
    const Light light = scene.addLight(
        {.type = type, .transform = lookAt({0, 2, 0}, {}), .intensity = 10, .innerCone = 1, .outerCone = 1.1F});
    const float spread = type == LightType::kDirectional ? 1 : 2;
    for (const float height : {1.5F, 0.5F}) {
      lookDown({0, height, 0}, height > 1 ? 1.1F : 1.1F * spread);
      const HdrImage image = draw();
      for (int square = 0; square < 64; ++square) {
        const Vec3 middle = Vec3{square % 8 - 3.5F, 0, std::floor(square / 8.F) - 3.5F} * 0.125F;
        const bool solid = (square % 8 + square / 8) % 2 == 0;
        const bool looksSolid = height > 1 ? radianceAt(image, middle).r > 40 : luxAt(image, middle * spread) < 0.1F;
        ASSERT_EQ(looksSolid, solid) << "square " << square << " from " << height << " m";
      }
    }
    light.remove();
  }
}

TEST_F(ShadowShape, AHemisphereOfLightStraightDown) {
  addFloor(40);
  addSpot({0, 2, 0}, {}, 85, 90);
  for (const float degrees : {0.F, 45.F, 80.F}) {
    const Vec3 way{std::sin(degrees * kDegree), -std::cos(degrees * kDegree), 0};
    const Vec3 post = Vec3{0, 2, 0} + way, shadow = Vec3{0, 2, 0} + way * (2 / -way.y);
    addBox(post - Vec3{0.05F, 0.05F, 0.05F}, post + Vec3{0.05F, 0.05F, 0.05F});
    lookDown(shadow + Vec3{0, 0.5F, 0}, degrees < 50 ? 1 : 3);
    EXPECT_EQ(luxAt(draw(), shadow), 0) << degrees;
    EXPECT_TRUE(matchesRays()) << degrees;
  }
}

TEST_F(ShadowShape, ShadowsCanBeTurnedOffByLightAndByInstance) {
  addFloor(10);
  const Instance box = addBox({-1, 2, -1}, {1, 2.2F, 1});
  const Light light = addPointLight({0, 4, 0}, 160, 100);
  lookDown({0, 1, 0}, 2);
  EXPECT_EQ(luxAt(draw(), {}), 0);
  box.setCastsShadow(false);
  EXPECT_NEAR(luxAt(draw(), {}), 10, 0.05);
  box.setCastsShadow(true);
  EXPECT_EQ(luxAt(draw(), {}), 0);
  light.setCastsShadow(false);
  EXPECT_NEAR(luxAt(draw(), {}), 10, 0.05);
}

TEST_F(ShadowShape, PenumbraeWidenWithDistance) {
  addFloor(10);
  const Instance blocker = addQuad({}, {2, 0, 0}, {0, 0, -2});
  scene.addLight({.transform = {.position = {0, 4, 0}}, .intensity = 100, .range = 20, .sourceRadius = 0.3F});
  lookDown({0, 0.2F, 0}, 1.2F);
  for (const float height : {0.5F, 1.F, 2.F}) {
    blocker.setPosition({-2, height, 0});
    // The edge hides from 10% to 90% of a disc over 0.687 of its diameter.
    const float expected = 0.687F * 0.6F * height / (4 - height);
    EXPECT_NEAR(penumbraWidth(), expected, 0.25F * expected + 0.02F) << height;
  }
}

TEST_F(ShadowShape, ASunsShadowIsWhereRaysPutIt) {
  addFloor(200);
  for (const float z : {0.F, -6.F, -25.F}) addBox({-0.5F, 0, 1.3F * z - 1}, {0.5F, 2 - z / 5, z});
  scene.addLight({.type = LightType::kDirectional, .transform = lookAt({-1, 1, 0}, {}), .intensity = 1000});
  lookDown({1, 20, -0.5F}, 4);
  const HdrImage image = draw();
  EXPECT_EQ(luxAt(image, {2.35F, 0, -0.5F}), 0);
  EXPECT_NEAR(luxAt(image, {2.65F, 0, -0.5F}), 707.1, 3);

  camera.setLens({});
  look({3, 4, 5}, {1, 0, -5});
  EXPECT_TRUE(matchesRays());
}

TEST_F(ShadowShape, ASunsShadowHoldsStillWhileTheCameraMoves) {
  addFloor(50);
  addSphere({-2, 4, 0}, 0.7F);
  scene.addLight({.type = LightType::kDirectional, .transform = lookAt({-1, 2, 0.1F}, {}), .intensity = 1000});
  configure("shadow_detail=0.3");
  const float pixel = 0.05F;
  lookDown({0, 2, 0}, pixel * size.height);
  const HdrImage first = draw();
  ASSERT_EQ(luxAt(first, {}), 0);
  for (int step = 1; step <= 8; ++step) {
    lookDown({pixel * step, 2 - 0.13F * step, 0}, pixel * size.height);
    const HdrImage moved = draw();
    HdrImage shifted = moved;
    for (int i = 0; i < 3 * size.width * size.height; ++i) {
      if (i / 3 % size.width + step < size.width) shifted.rgb[i] = first.rgb[i + 3 * step];
    }
    ASSERT_TRUE(samePicture(moved, shifted)) << step;
  }
}

TEST_F(ShadowShape, ARoomOfLightsMatchesRayTracing) {
  size = {161, 91};
  addFloor(12);
  addBox({-6, 0, -4.2F}, {6, 4, -4});
  for (int i = 0; i < 6; ++i) {
    const Vec3 foot{i % 3 * 2.5F - 2.5F, 0, i < 3 ? -2 : 0.5F};
    addBox(foot - Vec3{0.3F, 0, 0.3F}, foot + Vec3{0.3F, 1 + 0.3F * i, 0.3F}, {.baseColor = {0.8F, 0.6F, 0.4F}});
  }
  for (const float x : {-3.6F, 1.2F, 3.7F}) addPointLight({x, 2, -0.3F * x}, 20, 9);
  addSpot({-2, 4, 4}, {}, 20, 35);
  look({1, 4, 6}, {});
  const HdrImage truth = traceRays(scene, camera, size);
  EXPECT_LT(relativeError(draw(), truth), 0.025);
  EXPECT_GT(relativeError(drawTwin("shadows=off"), truth), 0.1);
}

}  // namespace
}  // namespace sconce::test

#include "gpu/gi/gi_test.hpp"
#include "gpu/support/random_level.hpp"

namespace sconce::test {
namespace {

class Mirrors : public GiTest {
 protected:
  static constexpr Surface kMirror{.metallic = 1, .roughness = 0};

  /// It fills the picture. A thing at z = 3, behind the camera, shows as if it were at z = -7.
  Instance addMirror(const Surface& surface = kMirror) { return addQuad({0, 0, -2}, {9, 0, 0}, {0, 9, 0}, surface); }
  Instance addBehind(const Surface& surface) { return addQuad({0, 0, 3}, {-2, 0, 0}, {0, 2, 0}, surface); }
  [[nodiscard]] glm::vec3 imageOf(const HdrImage& image, float x, float y = 0) const {
    return radianceAt(image, {x, y, -7});
  }
};

TEST_F(Mirrors, ShowWhatIsBehindTheCameraInTheFirstFrame) {
  addMirror();
  const Material panel = addBehind(matte(0, 100)).material();
  HdrImage image = draw();
  EXPECT_NEAR(imageOf(image, 0).g, 100, 1.5);
  EXPECT_EQ(imageOf(image, 3).g, 0);

  configure("gi=on ambient=10000");
  panel.setSurface(matte(0));
  image = draw();
  EXPECT_EQ(imageOf(image, 0).g, 0);
  EXPECT_NEAR(imageOf(image, 3).g, 1e4, 150);
}

TEST_F(Mirrors, WaterThatFillsALargePictureReflectsSharplyInEveryPixel) {
  size = {401, 257};  // Enough pixels that their rays take turns in the queue.
  camera.setLens({.verticalFov = 0.5F});
  addMirror({.baseColor = {0, 0, 0}, .roughness = 0});
  addQuad({-5, 0, 3}, {-5.3F, 0, 0}, {0, 9, 0}, matte(0, 100));
  const HdrImage image = draw();
  const int edge = pixelOf({0.3F, 0, -7}).x;
  int wrong = 0;
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x)
      wrong += std::abs(at(image, {x, y}).g - (x < edge ? 4.F : 0.F)) > 0.2F && x != edge ? 1 : 0;
  }
  EXPECT_EQ(wrong, 0);
}

TEST_F(Mirrors, ShowWhatIsHiddenFromTheCamera) {
  addMirror();
  addQuad({0.5F, 0, -1}, {-0.1F, 0, 0}, {0, 0.1F, 0}, matte(0, 100));
  addQuad({0.5F, 0, -0.9F}, {0.2F, 0, 0}, {0, 0.2F, 0}, matte(0));
  const HdrImage image = draw();
  EXPECT_LT(radianceAt(image, {0.5F, 0, -1}).g, 0.1F);
  EXPECT_NEAR(radianceAt(image, {0.5F, 0, -3}).g, 100, 1.5);
}

TEST_F(Mirrors, ShowNoSkyInASealedRoom) {
  configure("gi=on ambient=10000");
  add(roomMesh({-3, 0, -3}, {3, 3, 3}));
  const Material floor = addQuad({0, 0.01F, 0}, {3, 0, 0}, {0, 0, -3}).material();
  look({0, 1, 2}, {0, 0, -1});
  for (const float roughness : {0.F, 0.2F, 0.6F}) {
    floor.setSurface({.metallic = 1, .roughness = roughness});
    EXPECT_EQ(largestOf(draw()), 0);
  }
}

TEST_F(Mirrors, ShowBounceLight) {
  addLitSphere(0.5F);
  addQuad({0, 0, -1}, {0.15F, 0, 0}, {0, 0.15F, 0}, kMirror);
  camera.setLens({.verticalFov = 0.5F});
  look({0.6F, 0, 0.5F}, {0, 0, -1});
  EXPECT_NEAR(radianceAt(draw(), {0, 0, -1}).g, 25 / kPi, 0.4);
}

TEST_F(Mirrors, AWhiteBallOfAnyRoughnessVanishesUnderAnEvenSky) {
  configure("gi=on ambient=100");
  const Material ball = addSphere({0, 0, -3}, 1).material();
  for (const float roughness : {0.F, 0.15F, 0.35F, 0.6F, 1.F}) {
    ball.setSurface({.metallic = 1, .roughness = roughness});
    const HdrImage image = drawFor(3);
    for (const float x : {0.F, 0.4F, 0.7F}) EXPECT_NEAR(radianceAt(image, {x, 0, -2.3F}).g, 100, 3) << roughness;
  }
}

TEST_F(Mirrors, ShowTexturesHolesAndShadows) {
  addMirror();
  Surface masked = matte(1);
  masked.alphaMode = AlphaMode::kMask;
  addBehind(masked).material().setTexture(
      TextureSlot::kBaseColor, addTexture({{2, 2}, {255, 0, 0, 255, 0, 255, 0, 255, 255, 255, 255, 0, 0, 0, 255, 255}}),
      {.magnify = Filter::kNearest});
  scene.addLight({.type = LightType::kDirectional, .transform = lookAt({0, 3, -1}, {}), .intensity = 100});
  const float nits = 100 / std::sqrt(10.F) / kPi;
  const HdrImage image = draw();
  EXPECT_NEAR(imageOf(image, 1, 1).r, nits, 0.3 * nits);
  EXPECT_LT(imageOf(image, 1, 1).g, 0.02F * nits);
  EXPECT_NEAR(imageOf(image, -1, 1).g, nits, 0.3 * nits);
  EXPECT_EQ(imageOf(image, 1, -1), glm::vec3(0));

  addQuad({0, 9, 1}, {5, 0, 0}, {0, 0, 2}, matte(0));
  EXPECT_LT(imageOf(drawFor(2), 1, 1).r, 0.2F * nits);
}

TEST_F(Mirrors, ShowASkinsPose) {
  addMirror();
  const Model model = addModel(bendyBall());
  model.materials().at(0).setSurface(matte(0, 10));
  const Placement ball = model.place({{0, 0, 3}});
  for (const float x : {-2.F, 2.F}) {
    for (const char* joint : {"low", "high", "side"}) ball.node(joint).setPosition({x, 0, 0});
    const HdrImage image = draw();
    EXPECT_NEAR(imageOf(image, x).g, 10, 0.2);
    EXPECT_EQ(imageOf(image, -x).g, 0);
  }
}

TEST_F(Mirrors, GlassAndCoatsReflectTheSceneToo) {
  addBehind(matte(0, 100));
  const Material pane = addMirror().material();
  for (const Surface& surface :
       {Surface{.roughness = 0, .transmission = 1},
        Surface{.baseColor = {0, 0, 0}, .roughness = 1, .specular = 0, .clearcoat = 1, .clearcoatRoughness = 0}}) {
    pane.setSurface(surface);
    view().cut();
    const HdrImage image = draw();
    EXPECT_NEAR(imageOf(image, 0).g, 4, 0.3);
    EXPECT_LT(imageOf(image, 3).g, 0.1F);
  }
}

TEST_F(Mirrors, ABlendedSurfaceGetsBounceLightInItsFirstFrame) {
  addLitSphere(0.5F).setPosition({0, 0, -1.2F});
  Surface blended = matte(0.5F);
  const Material card = addQuad({0, 0, -0.5F}, {0.2F, 0, 0}, {0, 0.2F, 0}, blended).material();
  const float opaque = radianceAt(drawFor(4), {0, 0, -0.5F}).g;
  blended.alphaMode = AlphaMode::kBlend;
  card.setSurface(blended);
  view().cut();
  EXPECT_GT(opaque, 1);
  EXPECT_NEAR(radianceAt(draw(), {0, 0, -0.5F}).g / opaque, 1, 0.15);
}

}  // namespace
}  // namespace sconce::test

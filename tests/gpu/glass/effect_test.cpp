#include <gmock/gmock.h>

#include "gpu/glass/effect_test.hpp"

namespace sconce::test {
namespace {

using testing::HasSubstr;

TEST_F(Effects, ParametersAreSetForEachInstanceOfOneDraw) {
  // Its names are those of Sconce's own shaders and of the interface's fields, and must not clash with them.
  const Effect effect = load(R"(
    uniform vec3 color = vec3(1, 2, 3);
    uniform sampler2D frame;
    struct Pair { float color, square; };
    float square(float x) { return Pair(0.0, x * x).square; }
    void changeSurface(inout Surface surface) { surface.emissive = color * square(2.0) * texture(frame, surface.uv).g; })");
  const Material material = addMaterial();
  const Mesh mesh = addMesh(quadMesh({}, {0.4F, 0, 0}, {0, 0.4F, 0}));
  std::vector<Instance> cards;
  for (const float x : {-1.F, 0.F, 1.F}) cards.push_back(scene.addInstance(mesh, material, {.position = {x, 0, -3}}));
  material.setEffect(effect);
  cards[1].setParameter("color", Color{1000, 0, 0});
  cards[2].setParameter("frame", addTexture({{1, 1}, {0, 51, 0, 255}}));

  HdrImage image = draw();
  EXPECT_TRUE(sameColor(radianceAt(image, {-1, 0, -3}), {4, 8, 12}));
  EXPECT_TRUE(sameColor(radianceAt(image, {0, 0, -3}), {4000, 0, 0}));
  EXPECT_TRUE(sameColor(radianceAt(image, {1, 0, -3}), {0.8F, 1.6F, 2.4F}));
  EXPECT_EQ(statistics().drawCalls, 1U);

  effect.setParameter("color", Vec3{0, 5, 0});
  image = draw();
  EXPECT_TRUE(sameColor(radianceAt(image, {0, 0, -3}), {4000, 0, 0}));
  EXPECT_TRUE(sameColor(radianceAt(image, {1, 0, -3}), {0, 4, 0}));

  effect.remove();
  EXPECT_EQ(largestOf(draw()), 0);
}

TEST_F(Effects, DiscardsAndMovedVerticesShowInShadowsAndTheCacheStaysRight) {
  const Effect effect = load(R"(
    #pragma reach 2
    uniform float cut = -1.0;
    uniform float speed = 0.0;
    uniform float start = 0.0;
    void moveVertex(inout Vertex vertex) { vertex.offset.z = speed * (time - start); }
    void changeSurface(inout Surface surface) { surface.discarded = surface.localPosition.x < cut; })");
  addFloor(12);
  const Instance roof = addQuad({0, 1, 0}, {0.5F, 0, 0}, {0, 0, -0.5F});
  addPointLight({0, 2, 0}, 10, 20);
  lookDown({0, 0.5F, 0}, 8);
  roof.setEffect(effect);
  const auto lit = [&](Vec3 point) {
    const HdrImage image = draw();
    EXPECT_TRUE(samePicture(image, drawTwin("shadow_cache=off")));
    return luxAt(image, point) > 0;
  };
  EXPECT_FALSE(lit({-0.5F, 0, 0}));
  roof.setParameter("cut", 0.F);
  EXPECT_TRUE(lit({-0.5F, 0, 0}));
  EXPECT_FALSE(lit({0.5F, 0, 0}));
  EXPECT_EQ(statistics().shadowPagesDrawn, 0U) << "no time has passed";

  roof.setParameter("start", static_cast<float>(scene.time()));
  roof.setParameter("speed", 1.5F);
  EXPECT_TRUE(lit({0.5F, 0, 3}));
  scene.advance(1);
  EXPECT_FALSE(lit({0.5F, 0, 3}));
  EXPECT_TRUE(lit({0.5F, 0, 0}));

  // The camera sees it where it has been moved to, and not its own place.
  lookDown({0, 3, 1.5F}, 0.5F);
  EXPECT_NEAR(luxAt(draw(), {0.2F, 1, 1.5F}), 10 / std::pow(1 + 0.04 + 2.25, 1.5), 0.1);

  lookDown({0, 0.5F, 0}, 8);
  roof.setEffect({});
  EXPECT_FALSE(lit({-0.5F, 0, 0}));
}

TEST_F(Effects, AForwardEffectSeesItsLitColourAndWhatIsBehind) {
  const Effect effect = load(R"(
    void drawForward(inout Forward f) {
      f.color = vec3(f.color.r, 2.0 * sceneBehind(vec2(0)).g, distanceBehind(vec2(0)) - f.distance);
      f.through = vec3(0);
    })");
  addQuad({0, 0, -8}, {9, 0, 0}, {0, 9, 0}, glowing(7));
  addPointLight({0, 0, -1}, 4 * kPi, 100);
  addCard(0).setEffect(effect);
  EXPECT_TRUE(sameColor(radianceAt(draw(), {0, 0, -3}), {1, 14, 5}, 0.002F));
}

TEST_F(Effects, ASavedFileReloadsAndABrokenOneKeepsThePicture) {
  const auto save = [&](const std::string& value) {
    return folder.write("glow.glsl",
                        "uniform float gain = 1;\nvoid changeSurface(inout Surface s) {\n  s.emissive = vec3(gain * " +
                            value + ");\n}\n");
  };
  const Effect effect = loadFile(save("1.0"));
  const Instance card = addCard(0);
  card.setEffect(effect);
  card.setParameter("gain", 10.F);
  const auto seen = [&] { return radianceAt(draw(), {0, 0, -3}).g; };
  EXPECT_NEAR(seen(), 10, 0.1);
  save("2.00");
  EXPECT_NEAR(seen(), 20, 0.2);

  save("missing");
  EXPECT_NEAR(seen(), 20, 0.2);
  EXPECT_THAT(logged, HasSubstr("glow.glsl:3:"));
  EXPECT_THAT(logged, HasSubstr("'missing'"));
  EXPECT_EQ(effect.error(), logged);

  save("3.000");
  EXPECT_NEAR(seen(), 30, 0.3);
  EXPECT_EQ(effect.error(), "");
}

TEST_F(Effects, APrecompiledEffectDrawsAHull) {
  compileEffect(folder.write("ink.glsl", R"(
    #pragma hull
    #pragma reach 0.3
    void moveVertex(inout Vertex v) { v.offset = hull ? 9.0 * v.normal : vec3(0); }
    void changeSurface(inout Surface s) { s.emissive = hull ? vec3(1, 0, 0) : vec3(0, 1, 0); })"),
                folder.path() / "ink.sfx");
  camera.setLens({.projection = Projection::kOrthographic, .height = 2, .farPlane = 10});
  addSphere({0, 0, -3}, 0.5F).setEffect(loadFile(folder.path() / "ink.sfx"));
  const HdrImage image = draw();
  EXPECT_TRUE(sameColor(radianceAt(image, {0.4F, 0, -3}), {0, 1, 0}));
  EXPECT_TRUE(sameColor(radianceAt(image, {0.7F, 0, -3}), {1, 0, 0}));
  EXPECT_EQ(radianceAt(image, {0.9F, 0, -3}), glm::vec3(0)) << "a vertex moves no further than the reach";
}

}  // namespace
}  // namespace sconce::test

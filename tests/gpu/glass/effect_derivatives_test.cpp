#include "gpu/glass/effect_test.hpp"

namespace sconce::test {
namespace {

constexpr float kPixelMetres = 0.125F;
constexpr float kStripeAsData = 188.F / 255, kStripeAsColor = 0.503F;

class EffectDerivatives : public Effects {
 protected:
  EffectDerivatives() { lookDown({0, 5, 0}, kPixelMetres * size.height); }

  /// The effect gets `map`, whose columns are grey and black in turn, and `kInGrey`, the middle of a grey texel.
  Effect loadWithStripes(const std::string& glsl) {
    Effect effect = load("uniform sampler2D map;\nconst vec2 kInGrey = vec2(0.25);\n" + glsl);
    effect.setParameter("map",
                        addTexture({{2, 2}, {188, 188, 188, 255, 0, 0, 0, 255, 188, 188, 188, 255, 0, 0, 0, 255}}));
    return effect;
  }

  /// An expression of `s` must have that value on an opaque surface, on a blended one, and in drawForward.
  void expectInEachStage(const std::string& expression, glm::vec3 expected) {
    const Effect surface = loadWithStripes("void changeSurface(inout Surface s) { s.emissive = " + expression + "; }");
    const Effect forward = loadWithStripes("void drawForward(inout Forward s) { s.color = " + expression + "; }");
    const Surface black{.baseColor = {0, 0, 0}, .specular = 0};
    Surface blended = black;
    blended.alphaMode = AlphaMode::kBlend;
    addQuad({-2, 0, 0}, {0.7F, 0, 0}, {0, 0, -0.7F}, black).setEffect(surface);
    addQuad({0, 0, 0}, {0.7F, 0, 0}, {0, 0, -0.7F}, blended).setEffect(surface);
    addQuad({2, 0, 0}, {0.7F, 0, 0}, {0, 0, -0.7F}, black).setEffect(forward);
    const HdrImage image = draw();
    for (const float x : {-2.F, 0.F, 2.F}) {
      // In the middle, and at an edge, where some neighbours lie beside the surface.
      for (const float aside : {0.F, 0.625F})
        EXPECT_TRUE(sameColor(radianceAt(image, {x + aside, 0, 0}), expected, 0.02F)) << x << " + " << aside;
    }
  }
};

TEST_F(EffectDerivatives, AreDifferencesBetweenPixels) {
  expectInEachStage("vec3(dFdx(2.0 * s.position.x), dFdy(s.uv).y * 1.4, fwidth(s.position.x - 2.0 * s.position.z))",
                    glm::vec3(2, 1, 3) * kPixelMetres);
}

TEST_F(EffectDerivatives, ChooseATexturesMipLevel) {
  expectInEachStage("vec3(texture(map, s.uv * 99.0).r, colorTexture(map, s.uv * 99.0).r, texture(map, kInGrey).r)",
                    {kStripeAsData / 2, kStripeAsColor / 2, kStripeAsData});
}

TEST_F(EffectDerivatives, AreNotNeededToNameAMipLevel) {
  expectInEachStage(
      "vec3(textureLod(map, kInGrey, 0.0).r, textureLod(map, kInGrey, 1.0).r, colorTextureLod(map, kInGrey, 1.0).r)",
      {kStripeAsData, kStripeAsData / 2, kStripeAsColor / 2});
}

TEST_F(EffectDerivatives, InComputeThoseAfterTheSixteenthAreZero) {
  addFloor(2).setEffect(load(R"(
    void drawForward(inout Forward f) {
      f.color = vec3(0);
      for (int i = 0; i < 20; ++i) f.color += dFdx(f.position.x);
    })"));
  EXPECT_TRUE(sameColor(radianceAt(draw(), {}), glm::vec3(16 * kPixelMetres)));
}

TEST_F(EffectDerivatives, AreZeroForAVertexWhichReadsTheFullSizeTexture) {
  addFloor(2).setEffect(loadWithStripes(R"(
    #pragma reach 2
    void moveVertex(inout Vertex v) {
      v.offset.y = texture(map, kInGrey + 8.0 * v.uv).r + textureLod(map, kInGrey, 1.0).r + fwidth(v.position.x);
    }
    void changeSurface(inout Surface s) { s.emissive = vec3(s.position.y); s.color = vec3(0); })"));
  EXPECT_TRUE(sameColor(radianceAt(draw(), {}), glm::vec3(1.5F * kStripeAsData)));
}

TEST_F(EffectDerivatives, InAShadowAreTakenBetweenItsTexels) {
  addFloor(12);
  addPointLight({0, 2, 0}, 10, 20);
  lookDown({0, 0.5F, 0}, 6);
  // Left: the stripes blur to their mean. Right: a texel covers a little of the roof. Each cuts half of its side away.
  addQuad({0, 1, 0}, {1, 0, 0}, {0, 0, -1}).setEffect(loadWithStripes(R"(
    void changeSurface(inout Surface s) {
      bool blurred = abs(texture(map, s.uv * 4000.0).r - 0.369) < 0.01;
      float span = length(fwidth(s.localPosition));
      s.discarded = s.localPosition.z > 0.0 && (s.localPosition.x < 0.0 ? blurred : span > 1e-3 && span < 0.5);
    })"));
  const HdrImage image = draw();
  for (const float x : {-1.F, 1.F}) {
    EXPECT_NEAR(luxAt(image, {x, 0, 1}), 10 * 2 / std::pow(6, 1.5), 0.1) << x;
    EXPECT_EQ(luxAt(image, {x, 0, -1}), 0) << x;
  }
}

}  // namespace
}  // namespace sconce::test

#include <algorithm>

#include "gpu/post/darkroom.hpp"

namespace sconce::test {
namespace {

using glm::mat3, glm::vec3;

const std::array kColors{
    vec3(0),          vec3(0.01F),        vec3(0.18F), vec3(1), vec3(40), vec3(1, 0, 0), vec3(0.05F, 0.4F, 0.1F),
    vec3(3, 1, 0.2F), vec3(0.1F, 0.2F, 9)};

vec3 agx(vec3 color) {
  const mat3 inset(0.842479062, 0.042328242, 0.042375655, 0.0784336, 0.878468636, 0.0784336, 0.079223745, 0.079166127,
                   0.879142974);
  const vec3 x = (glm::clamp(glm::log2(inset * color), -12.47393F, 4.026069F) + 12.47393F) / 16.499999F;
  vec3 curve(0), power(1);
  for (const float coefficient : {-0.00232F, 0.1191F, 0.4298F, -6.868F, 31.96F, -40.14F, 15.5F}) {
    curve += coefficient * power;
    power *= x;
  }
  return glm::pow(glm::max(glm::inverse(inset) * curve, 0.F), vec3(2.2F));
}

vec3 aces(vec3 color) {
  const vec3 v = mat3(0.59719, 0.076, 0.0284, 0.35458, 0.90834, 0.13383, 0.04823, 0.01566, 0.83777) * color;
  const vec3 fitted = (v * v + 0.0245786F * v - 0.000090537F) / (0.983729F * v * v + 0.432951F * v + 0.238081F);
  return mat3(1.60475, -0.10208, -0.00327, -0.53108, 1.10813, -0.07276, -0.07367, -0.00605, 1.07602) * fitted;
}

vec3 neutral(vec3 color) {
  const float least = std::min({color.r, color.g, color.b});
  color -= least < 0.08F ? least - 6.25F * least * least : 0.04F;
  const float peak = std::max({color.r, color.g, color.b});
  if (peak < 0.76F) return color;
  const float newPeak = 1 - 0.24F * 0.24F / (peak + 0.24F - 0.76F);
  return glm::mix(color * newPeak / peak, vec3(newPeak), 1 - 1 / (0.15F * (peak - newPeak) + 1));
}

TEST_F(Darkroom, ToneMappersMatchTheirPublishedFormulas) {
  for (const vec3& color : kColors) {
    EXPECT_TRUE(withinAStep(develop(color, "tonemap=agx"), encodeSrgb(agx(color))));
    EXPECT_TRUE(withinAStep(develop(color, "tonemap=aces"), encodeSrgb(aces(color))));
    EXPECT_TRUE(withinAStep(develop(color, "tonemap=neutral"), encodeSrgb(neutral(color))));
    EXPECT_TRUE(withinAStep(develop(color, "tonemap=none"), encodeSrgb(color)));
  }
}

TEST_F(Darkroom, DoorLightsStayRedAndGreen) {
  // Three stops above the metered grey.
  const vec3 red = develop({1.44F, 0.03F, 0.03F}, "tonemap=agx"), green = develop({0.03F, 1.44F, 0.03F}, "tonemap=agx");
  EXPECT_GT(red.r, 2 * std::max(red.g, red.b));
  EXPECT_GT(green.g, 2 * std::max(green.r, green.b));
}

TEST_F(Darkroom, WhiteBalanceMakesItsLightGrey) {
  const vec3 tungsten = 0.2F * vec3(1.845F, 0.826F, 0.233F);  // CIE illuminant A.
  const vec3 balanced = develop(tungsten, "white_balance=2856");
  EXPECT_TRUE(sameColor(balanced, encodeSrgb(vec3(0.2F)), 0.04F));
  const vec3 tinted = develop(vec3(0.2F), "tint=0.5");
  EXPECT_GT(std::min(tinted.r, tinted.b), tinted.g + 0.02F);
}

TEST_F(Darkroom, CorrectionsFollowTheirFormulas) {
  const vec3 color(0.36F, 0.18F, 0.09F), encoded = encodeSrgb(color);
  const vec3 grey(glm::dot(color, vec3(0.2126F, 0.7152F, 0.0722F)));
  EXPECT_TRUE(withinAStep(develop(color, "contrast=2"), encodeSrgb({0.72F, 0.18F, 0.045F})));
  EXPECT_TRUE(withinAStep(develop(color, "saturation=0"), encodeSrgb(grey)));
  EXPECT_TRUE(withinAStep(develop(color, "saturation=1.5"), encodeSrgb(glm::mix(grey, color, 1.5F))));
  EXPECT_TRUE(withinAStep(develop(vec3(0), "lift=0.1,0.2,0"), {0.1F, 0.2F, 0}));
  EXPECT_TRUE(withinAStep(develop(vec3(1), "lift=0.1 gain=0.5,1,0.8"), {0.5F, 1, 0.8F}));
  EXPECT_TRUE(withinAStep(develop(color, "gamma=2"), glm::sqrt(encoded)));
}

TEST_F(Darkroom, VignetteDarkensTheCornersByItsShare) {
  const Image picture = develop(painted({41, 31}, [](int, int) { return vec3(0.8F); }), "vignette=0.5");
  EXPECT_TRUE(withinAStep(vec3(at(picture, {20, 15})) / 255.F, encodeSrgb(vec3(0.8F))));
  EXPECT_TRUE(sameColor(decodeSrgb(vec3(at(picture, {40, 0})) / 255.F), vec3(0.4F), 0.03F));
}

TEST_F(Darkroom, DitherKeepsTheMeanBetweenStepsAndLeavesWholeStepsAlone) {
  const vec3 steps(20.3F, 0, 77);
  const Image picture = develop(painted({32, 32}, [&](int, int) { return decodeSrgb(steps / 255.F); }), "dither=on");
  float red = 0;
  for (int i = 0; i < 1024; ++i) {
    const glm::ivec3 pixel = at(picture, {i % 32, i / 32});
    red += pixel.r / 1024.F;
    ASSERT_EQ(pixel.g, 0);
    ASSERT_EQ(pixel.b, 77);
  }
  EXPECT_NEAR(red, steps.r, 0.03F);
}

TEST_F(Darkroom, AnIdentityLutChangesNothing) {
  const HdrImage ramps = painted({32, 32}, [](int x, int y) { return decodeSrgb(vec3(x, y, x * y % 32) / 31.F); });
  const Image plain = develop(ramps);
  for (const int side : {2, 17, 33, 65})
    EXPECT_TRUE(samePicture(develop(ramps, table(cubeText(side, std::identity()))), plain)) << side;
}

TEST_F(Darkroom, InALutRedVariesFastestAndColourIsDisplayEncoded) {
  const std::string swap = table("LUT_3D_SIZE 2\n0 0 0\n0 0 1\n0 1 0\n1 1 0\n0 0 1\n1 0 1\n0 1 1\n1 1 1\n");
  EXPECT_TRUE(withinAStep(develop({1, 0, 0}, swap), {0, 0, 1}));
  EXPECT_TRUE(withinAStep(develop(vec3(0.2F), swap), encodeSrgb(vec3(0.2F))));
  EXPECT_TRUE(withinAStep(develop({3, 0, 0.1F}, "tonemap=agx " + table(cubeText(2, [](vec3) { return vec3(0.5F); }))),
                          vec3(0.5F)));
}

TEST_F(Darkroom, ALutsDomainAndValuesOutOfRangeCount) {
  for (const std::string domain : {"DOMAIN_MAX 2 2 2\n", "LUT_3D_INPUT_RANGE 0 2\n"}) {
    EXPECT_TRUE(withinAStep(develop(vec3(1), table(domain + cubeText(2, std::identity()))), vec3(0.5F)));
  }
  const std::string steep = table(cubeText(2, [](vec3 color) { return 2.F * color - 0.5F; }));
  EXPECT_TRUE(withinAStep(develop(decodeSrgb({0.1F, 0.4F, 0.7F}), steep), {0, 0.3F, 0.9F}));
}

}  // namespace
}  // namespace sconce::test

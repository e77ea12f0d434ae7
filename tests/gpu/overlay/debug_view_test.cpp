#include "gpu/overlay/drawing_test.hpp"
#include "support/fixtures.hpp"

namespace sconce::test {
namespace {

class DebugViews : public DrawingTest {
 protected:
  Image show(const std::string& name) {
    configure("dither=off exposure=30 bloom=0 shadow_memory_mb=8 debug=" + name);
    return picture();
  }
};

TEST_F(DebugViews, ChannelsShowTheSurface) {
  addQuad({0, 0, -2.5F}, {1, 0, 0}, {0, 1, 0},
          {.baseColor = {1, 0.2159F, 0}, .metallic = 0.2F, .roughness = 0.6F, .emissive = {0, 50, 0}});
  const std::vector<std::pair<std::string, glm::vec3>> expected{
      {"base_color", {255, 128, 0}}, {"normal", {127.5, 127.5, 255}}, {"face_normal", {127.5, 127.5, 255}},
      {"metallic", glm::vec3(51)},   {"roughness", glm::vec3(153)},   {"occlusion", glm::vec3(255)},
      {"emissive", {0, 255, 0}},     {"depth", glm::vec3(204)},       {"motion", glm::vec3(127.5)}};
  for (const auto& [name, color] : expected) {
    const Image image = show(name);
    EXPECT_LT(glm::distance(glm::vec3(at(image, {32, 24})), color), 1.5) << name;
    EXPECT_EQ(at(image, {1, 1}), kBlackPixel) << name;
  }
}

TEST_F(DebugViews, OutlinesFollowTheGeometry) {
  addBox(behind(20.5F, 36.5F), behind(44.5F, 12.5F) - Vec3{0, 0, 1});
  for (const char* name : {"bounds", "wireframe"}) {
    const Image image = show(name);
    EXPECT_NE(at(image, {20, 20}), kBlackPixel) << name;
    EXPECT_EQ(at(image, {24, 24}), kBlackPixel) << name;  // The far side is hidden.
    EXPECT_EQ(at(image, {18, 20}), kBlackPixel) << name;
  }
  EXPECT_FALSE(blank(show("octree")));
  EXPECT_TRUE(blank(show("off")));
}

TEST_F(DebugViews, TheFrozenFrustumKeepsWhatItSaw) {
  addBox({-1, -1, -5}, {1, 1, -4});
  addBox({-1, -1, 4}, {1, 1, 5});
  addBox({-1, -1, 6}, {1, 1, 7});
  show("frustum");
  look({}, {0, 0, 1});
  show("frustum");
  EXPECT_EQ(statistics().debugLines, 12 + 12);
  show("off");
  show("frustum");
  EXPECT_EQ(statistics().debugLines, 12 + 24);
}

TEST_F(DebugViews, LightsAreCountedBoundedAndTheirRedrawsShown) {
  addQuad({0, 0, -5}, {50, 0, 0}, {0, 50, 0});
  const Light light = addPointLight({0, 0, -4.5F}, 1, 2);
  addPointLight({0, 0, -4.5F}, 1, 1);
  EXPECT_FALSE(blank(show("shadow_redraws")));
  EXPECT_TRUE(blank(show("shadow_redraws")));
  light.setPosition({0, 0, -4.4F});
  EXPECT_FALSE(blank(show("shadow_redraws")));

  const Image counts = show("light_count");
  EXPECT_EQ(at(counts, {32, 24}), glm::ivec3(0x20, 0x70, 0xE0));
  EXPECT_EQ(at(counts, {39, 24}), glm::ivec3(0x20, 0x20, 0x80));
  EXPECT_EQ(at(counts, {50, 24}), kBlackPixel);
  // The tangents to the larger sphere lie 24 * 2 / sqrt(4.4^2 - 2^2) = 12.25 pixels out, and the line reaches 1.25.
  EXPECT_LE(glm::length(glm::vec4(inkOf(show("light_bounds"))) - glm::vec4(18.5, 10.5, 44.5, 36.5)), 1.01);
  EXPECT_NE(at(show("lights"), {42, 24}), kBlackPixel);
  EXPECT_NE(at(show("shadow_atlas"), {5, 5}), kBlackPixel);
}

TEST_F(DebugViews, BonesShowThroughTheBody) {
  addModel(fixtures::figure()).place({.position = {0, -1, -2}});
  const Image image = show("skeletons");
  EXPECT_EQ(at(image, {32, 24}), glm::ivec3(255));
  EXPECT_EQ(at(image, {32, 18}), glm::ivec3(255));
}

}  // namespace
}  // namespace sconce::test

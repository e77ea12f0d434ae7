#include "gpu/glass/effect_test.hpp"
#include "gpu/textures/storage_test.hpp"
#include "support/fixtures.hpp"

namespace sconce::test {
namespace {

Image noiseImage(Size size, int seed) {
  return paint(size, [seed](int x, int y) { return glm::ivec3(x * 37 + y * 11, x * y + 90, y * 53) * seed % 256; });
}

Image filledImage(Size size, glm::ivec4 color) {
  return paint(size, [color](int, int) { return color; });
}

class ChangingTextures : public StorageTest {
 protected:
  ChangingTextures() { size = {32, 32}; }

  /// Of the screen, with the texture at these sizes: from a magnified seam to one of the last levels.
  std::vector<HdrImage> drawScales(const Material& screen, const Texture& texture, const std::vector<float>& scales) {
    std::vector<HdrImage> images;
    for (const float scale : scales) {
      screen.setTexture(TextureSlot::kEmissive, texture, {.offset = {-0.13F, -0.13F}, .scale = {scale, scale}});
      images.push_back(draw());
    }
    return images;
  }
};

TEST_P(ChangingTextures, LookLikeOnesThatWereAddedSo) {
  const Material screen = addScreen();
  // The GPU's levels are the exact ones only where sides halve evenly.
  for (const auto& [textureSize, scales] :
       {std::pair<Size, std::vector<float>>{{64, 32}, {0.25F, 1, 4, 32}}, {{37, 21}, {0.25F, 0.8F}}}) {
    const Texture changing = addTexture(noiseImage(textureSize, 1));
    drawScales(screen, changing, {1});
    changing.update(noiseImage(textureSize, 3));
    const std::vector<HdrImage> actual = drawScales(screen, changing, scales);
    const std::vector<HdrImage> expected = drawScales(screen, addTexture(noiseImage(textureSize, 3)), scales);
    for (std::size_t i = 0; i < scales.size(); ++i)
      EXPECT_EQ(differingPixels(actual[i], expected[i], 3), 0) << scales[i];
  }
}

TEST_P(ChangingTextures, AllocateNothingAndALaterRendererGetsTheLast) {
  const Texture texture = addTexture(filledImage({128, 128}, glm::ivec4(0)));
  addScreen().setTexture(TextureSlot::kEmissive, texture);
  for (int frame = 0; frame < 8; ++frame) {
    texture.update(filledImage({128, 128}, {255 * (frame % 2), 255, 0, 255}));
    EXPECT_TRUE(sameColor(at(draw(), {9, 9}), {frame % 2, 1, 0}));
    EXPECT_TRUE(frame < 4 || statistics().gpuAllocations == 0) << frame;
  }
  start();
  EXPECT_TRUE(sameColor(at(draw(), {9, 9}), {1, 1, 0}));
}

TEST_P(ChangingTextures, TakeAViewsPictureInTheOrderOfTheCalls) {
  const Material screen = addScreen();
  screen.setTexture(TextureSlot::kEmissive, addTexture(noiseImage({8, 8}, 1)));
  View monitor(renderer(), {48, 20});
  const Texture feed = addTexture(filledImage(monitor.size(), glm::ivec4(0)));
  EXPECT_TRUE(fixtures::fails([&] { monitor.copyTo(feed); }, "no frame"));
  monitor.draw(camera);
  const Texture throughTheCpu = addTexture(monitor.picture());
  feed.update(filledImage(monitor.size(), glm::ivec4(255)));
  monitor.copyTo(feed);
  const HdrImage actual = drawScales(screen, feed, {0.5F})[0];
  EXPECT_TRUE(samePicture(actual, drawScales(screen, throughTheCpu, {0.5F})[0]));

  monitor.copyTo(feed);
  feed.update(filledImage(monitor.size(), {0, 0, 255, 255}));
  EXPECT_TRUE(sameColor(at(drawScales(screen, feed, {1})[0], {9, 9}), {0, 0, 1}));
  EXPECT_TRUE(fixtures::fails([&] { view().copyTo(feed); }, "32x32 cannot replace a texture of 48x20"));
}

TEST_P(ChangingTextures, ALargeOneComesInSlicesUnderABudget) {
  const Material screen = addScreen();
  const std::vector<float> scales{0.05F, 1, 8};
  draw();
  for (const bool compress : {false, true}) {
    const Image image = paint({250, 190}, [](int x, int y) { return glm::ivec3(x, y, (x + y) / 2); });
    const TextureData data{.size = image.size, .levels = {image.rgba}, .compress = compress};
    configure("shadows=off upload_budget_mb=0.005");
    const Texture texture = addTextureData(data);
    addMaterial().setTexture(TextureSlot::kEmissive, texture);
    int frames = 0;
    for (; !renderer().ready(texture) && frames < 2000; ++frames) view().draw(camera);
    EXPECT_GT(frames, 250 * 190 * (compress ? 0.5 : 4) / 6500);
    EXPECT_LT(frames, 2000);
    const std::vector<HdrImage> actual = drawScales(screen, texture, scales);
    configure("shadows=off");
    const std::vector<HdrImage> expected = drawScales(screen, addTextureData(data), scales);
    for (std::size_t i = 0; i < scales.size(); ++i) EXPECT_TRUE(samePicture(actual[i], expected[i])) << scales[i];
  }
}

INSTANTIATE_TEST_SUITE_P(In, ChangingTextures, testing::Values(Storage::kHeap, Storage::kAtlas),
                         testing::PrintToStringParamName());

class ChangedTextures : public Effects {
 protected:
  /// A card between a lamp and the point kShaded of a wall.
  Instance addCaster(const Surface& surface) {
    addQuad({0, 0, -4}, {9, 0, 0}, {0, 9, 0});
    addPointLight({4, 0, 0}, 50, 20);
    return addQuad({2, 0, -2}, {0.5F, 0, 0}, {0, 0.5F, 0}, surface);
  }
  void expectTheShadowToFollow(const Texture& texture) {
    settle();
    for (const int value : {0, 255, 0}) {
      texture.update(filledImage(texture.size(), glm::ivec4(value)));
      EXPECT_EQ(radianceAt(draw(), kShaded).g > 0, value == 0);
    }
  }
  static constexpr Vec3 kShaded{0, 0, -4};
};

TEST_F(ChangedTextures, ReshapeTheShadowOfAMask) {
  const Texture mask = addTexture(filledImage({8, 8}, glm::ivec4(255)));
  addCaster({.alphaMode = AlphaMode::kMask}).material().setTexture(TextureSlot::kBaseColor, mask);
  expectTheShadowToFollow(mask);
}

TEST_F(ChangedTextures, ReshapeTheShadowOfAnEffect) {
  const Texture mask = addTexture(filledImage({8, 8}, glm::ivec4(255)));
  const Instance caster = addCaster(kMatte);
  caster.setEffect(load(R"(
    uniform sampler2D mask;
    void changeSurface(inout Surface surface) { surface.discarded = texture(mask, surface.uv).g < 0.5; })"));
  caster.setParameter("mask", mask);
  expectTheShadowToFollow(mask);
}

TEST_F(ChangedTextures, ShowInALightsPattern) {
  addQuad({0, 0, -3}, {9, 0, 0}, {0, 9, 0});
  const Texture slide = addTexture(filledImage({8, 8}, glm::ivec4(255)));
  scene.addLight({.type = LightType::kSpot, .intensity = 100, .range = 50}).setPattern(slide);
  const float white = radianceAt(draw(), {0, 0, -3}).g;
  slide.update(filledImage({8, 8}, {0, 255, 0, 255}));
  EXPECT_TRUE(sameColor(radianceAt(draw(), {0, 0, -3}), {0, white, 0}));
}

}  // namespace
}  // namespace sconce::test

#include <algorithm>
#include <random>

#include <glm/gtc/color_space.hpp>

#include "assets/bc/levels.hpp"
#include "gpu/textures/storage_test.hpp"

namespace sconce::test {
namespace {

class CompressedTextures : public StorageTest {
 protected:
  /// It repeats with no seam.
  static TextureData grain(Size texels) {
    std::mt19937 random(1);
    const auto wave = [](int at, int length) { return 120 + 20 * std::sin(360 * kDegree * at / length); };
    const Image image = paint(texels, [&](int x, int y) {
      return glm::ivec3(wave(x, texels.width), wave(y, texels.height), 120) + int(random() % 16);
    });
    return {.size = texels, .levels = {image.rgba}, .compress = true};
  }

  /// In steps of sRGB.
  static float worstDifference(const HdrImage& a, const HdrImage& b) {
    const auto encoded = [](float value) { return 255 * glm::convertLinearToSRGB(glm::vec3(value)).r; };
    float worst = 0;
    for (std::size_t i = 0; i < a.rgb.size(); ++i)
      worst = std::max(worst, std::abs(encoded(a.rgb[i]) - encoded(b.rgb[i])));
    return worst;
  }
};

TEST_P(CompressedTextures, LookLikeTheExactOnesInLessMemory) {
  // Its edges cut through blocks, and repeat within the picture.
  size = {48, 48};
  const Texture texture = addTextureData(grain({130, 99}));
  const Material screen = addScreen();
  for (const float scale : {0.2F, 3.F}) {
    screen.setTexture(TextureSlot::kEmissive, texture, {.offset = {0.9F, 0.9F}, .scale = {scale, scale}});
    configure("shadows=off texture_compression=off");
    const HdrImage exact = draw();
    const float exactMb = statistics().textureMemoryMb;
    EXPECT_GT(exactMb, 130 * 99 * 4.F * 1.3F / (1 << 20));
    configure("shadows=off");
    EXPECT_LT(worstDifference(draw(), exact), 10) << scale;
    EXPECT_LT(statistics().textureMemoryMb, exactMb / 5);
  }
}

/// Any bytes are valid blocks. The driver's decoder is the twin of Sconce's, which serves devices that lack the format.
TEST_P(CompressedTextures, AHostsBlocksReadAlikeWithAndWithoutTheFeature) {
  constexpr Size kTexels{64, 16};
  size = {64, 64};
  std::mt19937 random(2);
  using enum TextureFormat;
  float top = 1;
  for (const TextureFormat format : {kBc1, kBc1Alpha, kBc2, kBc3, kBc5, kBc7, kBc7, kBc7}) {
    Bytes blocks(bc::levelBytes(format, kTexels));
    for (std::uint8_t& byte : blocks) byte = random();
    for (std::size_t i = 0; format == kBc7 && i < blocks.size(); i += 16) blocks[i] = (blocks[i] | 1) << (i / 16 % 8);
    TextureData data{kTexels, format, {blocks}};
    while (data.levels.size() < bc::fullLevelCount(kTexels))
      data.levels.emplace_back(bc::levelBytes(format, bc::levelSize(kTexels, data.levels.size())));
    addQuad({0, 0, top - 0.125F}, {1, 0, 0}, {0, 0, -0.125F}, kGlow)
        .material()
        .setTexture(TextureSlot::kEmissive, addTextureData(data),
                    {.minify = Filter::kNearest, .mipmaps = false, .offset = {0, 0.25F / 16}});
    top -= 0.25F;
  }
  const HdrImage byDevice = draw();
  const float compressedMb = statistics().textureMemoryMb;
  start([](gpu::DeviceProfile& profile) { profile.blockCompression = false; });
  // Devices may round BC1's thirds as they like.
  EXPECT_LT(worstDifference(draw(), byDevice), 8);
  EXPECT_GT(statistics().textureMemoryMb, compressedMb);
}

TEST_P(CompressedTextures, AHostsMipLevelsAreUsedAndTheRestAreMade) {
  size = {8, 8};
  const Material screen = addScreen();
  for (const TextureFormat format : {TextureFormat::kRgba8, TextureFormat::kBc1}) {
    TextureData data{{16, 16}, format};
    for (const glm::ivec3 color : {glm::ivec3(255, 0, 0), glm::ivec3(0, 255, 0)}) {
      const Image level = paint(bc::levelSize(data.size, data.levels.size()), [&](int, int) { return color; });
      data.levels.push_back(format == TextureFormat::kRgba8 ? level.rgba
                                                            : bc::encodeLevel(format, level.size, level.rgba));
    }
    const Texture texture = addTextureData(data);
    for (const float scale : {0.25F, 1.F, 8.F}) {
      screen.setTexture(TextureSlot::kEmissive, texture, {.scale = {scale, scale}});
      EXPECT_TRUE(sameColor(at(draw(), {3, 3}), scale < 1 ? glm::vec3(1, 0, 0) : glm::vec3(0, 1, 0), 0.03F)) << scale;
    }
  }
}

TEST_P(CompressedTextures, ANormalMapKeepsItsSlopesPackedOrAsBc5) {
  size = {8, 8};
  scene.addLight({.type = LightType::kDirectional, .transform = lookAt({3, 4, 0}, {0, 0, 0}), .intensity = 10});
  const Material floor = addFloor(4).material();
  // Towards +X and -Z: (0.48, 0.6, 0.64).
  const Image tilted = paint({128, 128}, [](int, int) { return glm::ivec3(189, 204, 209); });
  const Bytes twoChannels = bc::encodeLevel(TextureFormat::kBc5, tilted.size, tilted.rgba);
  for (const TextureData& data : {TextureData{.size = tilted.size, .levels = {tilted.rgba}, .compress = true},
                                  TextureData{tilted.size, TextureFormat::kBc5, {twoChannels}}}) {
    floor.setTexture(TextureSlot::kNormal, addTextureData(data));
    EXPECT_NEAR(luxAt(draw(), {0, 0, 0}), 10 * (0.48 * 0.6 + 0.64 * 0.8), 0.15);
  }
}

INSTANTIATE_TEST_SUITE_P(In, CompressedTextures, testing::Values(Storage::kHeap, Storage::kAtlas),
                         testing::PrintToStringParamName());

}  // namespace
}  // namespace sconce::test

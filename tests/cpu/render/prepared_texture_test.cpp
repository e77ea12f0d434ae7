#include "assets/textures/prepared_texture.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <random>

#include "assets/bc/levels.hpp"
#include "render/gpu_scene/textures/texture_budget.hpp"
#include "support/painting.hpp"

namespace sconce::test {
namespace {

using testing::ElementsAre;

constexpr TextureMeaning kPlainData{.plain = true};

TextureData preparedData(const Image& image, const TextureMeaning& meaning, bool compress = false) {
  const TextureData data{.size = image.size, .levels = {image.rgba}, .compress = compress};
  return prepareTexture(data, meaning, true, [](TextureFormat, bool) { return true; }).data;
}

/// Like a photograph: slow waves of colour, and grain.
Image grainyImage(Size size, bool withAlpha = false) {
  std::mt19937 random(1);
  return paint(size, [&](int x, int y) {
    const auto grain = static_cast<double>(random() % 24);
    return glm::ivec4(110 + 60 * std::sin(x / 40.0) + grain, 90 + 50 * std::cos(y / 50.0) + grain, 60 + grain,
                      withAlpha ? x + y / 2 : 255);
  });
}

double rmsDifference(const Bytes& a, const Bytes& b) {
  double sum = 0;
  for (std::size_t i = 0; i < a.size(); ++i) sum += (a[i] - b[i]) * (a[i] - b[i]);
  return std::sqrt(sum / static_cast<double>(a.size()));
}

TEST(MipLevels, AMaskHoldsTheShareThatPassesWithTheColourOfWhatPasses) {
  // Stripes of 5 in 20 texels, whose alpha falls from 200 to 0 over the texel's width at each edge.
  const Image stripes =
      paint({100, 7}, [](int x, int) { return (x + 10) % 20 < 5 ? glm::ivec4(40, 200, 90, 200) : glm::ivec4(0); });
  for (const float cutoff : {20.F, 100.F, 180.F}) {
    const TextureData data = preparedData(stripes, {.srgb = true, .cutoff = cutoff / 255});
    EXPECT_NEAR(data.levels.back()[3] / 255.0, (6 - 2 * cutoff / 200) / 20, 0.006) << cutoff;
    EXPECT_EQ(data.levels[0][4 * 12 + 3], 200);
  }
  for (const Bytes& level : preparedData(stripes, {.srgb = true, .cutoff = 0.6F}).levels) {
    for (std::size_t i = 0; i < level.size(); i += 4) ASSERT_NEAR(level[i + 1], 200, 1);
  }
}

TEST(MipLevels, BlendedColourIsWeightedByAlphaAndPlainColourIsNot) {
  const Image pair{{2, 1}, {200, 0, 0, 30, 0, 200, 0, 90}};
  EXPECT_THAT(preparedData(pair, {.blended = true}).levels.at(1), ElementsAre(50, 150, 0, 60));
  EXPECT_THAT(preparedData(pair, kPlainData).levels.at(1), ElementsAre(100, 100, 0, 60));
}

TEST(MipLevels, NormalsHoldTheirMeanDirectionAndTheirSpread) {
  // Ridges of (0.6, 0, 0.8), given at half length, and (0, 0.6, 0.8). Their mean is (0.3, 0.3, 0.8).
  const Image ridges =
      paint({128, 128}, [](int x, int) { return x % 2 == 0 ? glm::ivec3(166, 128, 179) : glm::ivec3(128, 204, 230); });
  const double length = std::sqrt(0.82);
  for (const bool compress : {false, true}) {
    const TextureData data = preparedData(ridges, {.normals = true}, compress);
    EXPECT_EQ(data.format, compress ? TextureFormat::kBc3 : TextureFormat::kRgba8);
    const Bytes texels = bc::decodeLevel(data.format, {16, 16}, data.levels.at(3));
    EXPECT_NEAR(texels[0] / 255.0 * texels[3] / 127.5 - 1, 0.3 / length, 0.015);
    EXPECT_NEAR(texels[1] / 127.5 - 1, 0.3 / length, 0.015);
    EXPECT_NEAR(1 - std::pow(texels[2] / 255.0, 2), length, 0.005);
  }
}

TEST(MipLevels, MasksWithTwoCutoffsHoldNoCoverage) {
  TextureMeaning meaning{.cutoff = 0.3F};
  const auto holdsCoverage = [&] {
    return prepareTexture({.size = {1, 1}, .levels = {{1, 2, 3, 4}}}, meaning, false, [](auto, auto) { return false; })
        .holdsCoverage;
  };
  meaning.include({.cutoff = 0.3F});
  EXPECT_TRUE(holdsCoverage());
  meaning.include({.cutoff = 0.4F});
  EXPECT_FALSE(holdsCoverage());
}

TEST(TextureCompression, EachEncoderStaysCloseAtAnySize) {
  for (const auto& [format, limit] :
       {std::pair{TextureFormat::kBc1, 2.5}, {TextureFormat::kBc3, 2.5}, {TextureFormat::kBc7, 1.3}}) {
    const Image image = grainyImage({61, 42}, format != TextureFormat::kBc1);
    const Bytes decoded = bc::decodeLevel(format, image.size, bc::encodeLevel(format, image.size, image.rgba));
    EXPECT_LT(rmsDifference(decoded, image.rgba), limit) << static_cast<int>(format);
  }
}

TEST(TextureCompression, PhotographsAreCompressedIfTheyAskAndPalettesAreNot) {
  const Image photograph = grainyImage({128, 128});
  EXPECT_EQ(preparedData(photograph, kPlainData, true).format, TextureFormat::kBc1);
  EXPECT_EQ(preparedData(grainyImage({128, 128}, true), kPlainData, true).format, TextureFormat::kBc3);
  EXPECT_EQ(preparedData(photograph, kPlainData).levels[0], photograph.rgba);
  EXPECT_EQ(preparedData(photograph, {.plain = true, .nearest = true}, true).levels[0], photograph.rgba);

  for (const int cell : {1, 3, 4, 16}) {
    const Image palette = paint({128, 128}, [&](int x, int y) {
      std::minstd_rand random(std::hash<std::string>()(std::to_string(x / cell * 1000 + y / cell)));
      return glm::ivec3{random() % 256, random() % 256, random() % 256};
    });
    EXPECT_EQ(preparedData(palette, kPlainData, true).format, TextureFormat::kRgba8) << cell;
  }
}

TEST(TextureBudget, TheLeastNeededLevelsGoFirstAndNoMoreThanMust) {
  const std::vector<std::uint64_t> bytes{85, 21, 5, 1};
  const std::vector<render::BudgetItem> items{{bytes, 1}, {bytes, 0.3F}, {bytes, 0}, {{40}, 0}};
  EXPECT_THAT(render::fitBudget(items, 295), ElementsAre(0, 0, 0, 0));
  EXPECT_THAT(render::fitBudget(items, 294), ElementsAre(0, 0, 1, 0));
  EXPECT_THAT(render::fitBudget(items, 140), ElementsAre(0, 2, 3, 0));
  EXPECT_THAT(render::fitBudget(items, 1), ElementsAre(3, 3, 3, 0));
}

TEST(TextureBudget, ALevelThatIsHeldStaysAgainstOneThatIsNeededALittleMore) {
  EXPECT_THAT(render::fitBudget(std::vector<render::BudgetItem>{{{5, 1}, 1, 0}, {{5, 1}, 1.2F, 1}}, 6),
              ElementsAre(0, 1));
  EXPECT_THAT(render::fitBudget(std::vector<render::BudgetItem>{{{5, 1}, 1, 0}, {{5, 1}, 2, 1}}, 6), ElementsAre(1, 0));
}

}  // namespace
}  // namespace sconce::test

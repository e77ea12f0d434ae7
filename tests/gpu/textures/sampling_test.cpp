#include <algorithm>
#include <random>

#include <glm/gtc/color_space.hpp>

#include "gpu/textures/storage_test.hpp"

// Against the Vulkan specification's chapter on image operations.

namespace sconce::test {
namespace {

Image noise(Size size) {
  std::mt19937 random(1);
  return paint(size, [&](int, int) { return glm::ivec3{random() % 256, random() % 256, random() % 256}; });
}

int wrapped(int index, int length, Wrap wrap) {
  if (wrap == Wrap::kClamp) return std::clamp(index, 0, length - 1);
  const int inPair = (index % (2 * length) + 2 * length) % (2 * length);
  return wrap == Wrap::kMirror && inPair >= length ? 2 * length - 1 - inPair : inPair % length;
}

/// A level above 0 needs sides that are powers of two.
glm::vec3 sampleLevel(const Image& image, const Sampling& sampling, Filter filter, glm::vec2 uv, int level) {
  const int side = 1 << level;
  const glm::ivec2 size = glm::ivec2(image.size.width, image.size.height) / side;
  const auto texel = [&](glm::ivec2 index) {
    const int x = wrapped(index.x, size.x, sampling.wrapU) * side, y = wrapped(index.y, size.y, sampling.wrapV) * side;
    glm::vec3 sum(0);
    for (int i = 0; i < side * side; ++i)
      sum += glm::convertSRGBToLinear(glm::vec3(at(image, {x + i % side, y + i / side})) / 255.F);
    return sum / static_cast<float>(side * side);
  };
  if (filter == Filter::kNearest) return texel(glm::floor(uv * glm::vec2(size)));
  const glm::vec2 point = uv * glm::vec2(size) - 0.5F, share = glm::fract(point);
  const glm::ivec2 first = glm::floor(point);
  return glm::mix(glm::mix(texel(first), texel(first + glm::ivec2(1, 0)), share.x),
                  glm::mix(texel(first + glm::ivec2(0, 1)), texel(first + 1), share.x), share.y);
}

class TextureSampling : public StorageTest {
 protected:
  /// The largest error in a picture whose pixels are 2^lod texels wide.
  float errorAt(const Material& screen, const Image& image, Sampling sampling, float lod) {
    sampling.scale = {std::exp2(lod) * size.width / image.size.width, std::exp2(lod) * size.height / image.size.height};
    screen.setTexture(TextureSlot::kEmissive, addTexture(image), sampling);
    const HdrImage drawn = draw();
    const Filter filter = lod > 0 ? sampling.minify : sampling.magnify;
    const bool blends = sampling.mipFilter.value_or(sampling.minify) == Filter::kLinear;
    const float level = sampling.mipmaps ? std::max(blends ? lod : std::round(lod), 0.F) : 0;
    float worst = 0;
    for (int i = 0; i < size.width * size.height; ++i) {
      const Pixel pixel{i % size.width, i / size.width};
      const glm::vec2 inPicture = (glm::vec2(pixel.x, pixel.y) + 0.5F) / glm::vec2(size.width, size.height);
      const glm::vec2 uv = inPicture * toGlm(sampling.scale) + toGlm(sampling.offset);
      const glm::vec3 expected =
          glm::mix(sampleLevel(image, sampling, filter, uv, std::floor(level)),
                   sampleLevel(image, sampling, filter, uv, std::ceil(level)), glm::fract(level));
      worst = std::max(worst, glm::distance(at(drawn, pixel), expected));
    }
    return worst;
  }
};

TEST_P(TextureSampling, MagnifiesWithEachWrapAndFilter) {
  // It spans tiles of the atlas, and the picture passes all four of its edges.
  const Image image = noise({20, 18});
  size = {64, 56};
  const Material screen = addScreen();
  for (const Filter filter : {Filter::kNearest, Filter::kLinear}) {
    for (const auto& [u, v] : {std::pair{Wrap::kRepeat, Wrap::kClamp}, std::pair{Wrap::kClamp, Wrap::kMirror},
                               std::pair{Wrap::kMirror, Wrap::kRepeat}}) {
      const Sampling sampling{.wrapU = u, .wrapV = v, .magnify = filter, .offset = {-6.F / 20, -5.F / 18}};
      EXPECT_LT(errorAt(screen, image, sampling, -1), 0.02)
          << "filter " << static_cast<int>(filter) << ", wrap in u " << static_cast<int>(u);
    }
  }
}

TEST_P(TextureSampling, MinifiesThroughMipLevelsThatAreMeansOfLight) {
  const Image image = noise({64, 32});
  size = {16, 12};
  const Material screen = addScreen();
  const Vec2 offset{0.3F / 64, 0.3F / 32};
  for (const float lod : {1.F, 2.F, 4.F}) EXPECT_LT(errorAt(screen, image, {.offset = offset}, lod), 0.02) << lod;
  // A device need only approximate the logarithm.
  EXPECT_LT(errorAt(screen, image, {.offset = offset}, 1.5F), 0.05);
  EXPECT_LT(errorAt(screen, image, {.minify = Filter::kNearest, .offset = offset}, 2), 0.02);
  EXPECT_LT(errorAt(screen, image, {.offset = offset, .mipFilter = Filter::kNearest}, 1.3F), 0.02);
  EXPECT_LT(errorAt(screen, image, {.minify = Filter::kNearest, .offset = offset, .mipFilter = Filter::kLinear}, 1.5F),
            0.07);
  EXPECT_LT(errorAt(screen, image, {.mipmaps = false, .offset = offset}, 2), 0.02);
  EXPECT_LT(errorAt(screen, image, {.minify = Filter::kNearest, .mipmaps = false, .offset = offset}, 2), 0.02);
}

TEST_P(TextureSampling, FromAfarATextureOfAnySizeShowsItsMean) {
  size = {8, 8};
  const Material screen = addScreen();
  for (const Size texels : {Size{250, 250}, Size{96, 96}, Size{63, 21}, Size{3, 127}}) {
    // A white tile in black grout, which a level that skips its last row or column would lose.
    const Image tile = paint(texels, [&](int x, int y) {
      return glm::ivec3(x < texels.width * 9 / 10 && y < texels.height * 9 / 10 ? 255 : 0);
    });
    const int whiteTexels = (texels.width * 9 / 10) * (texels.height * 9 / 10);
    screen.setTexture(TextureSlot::kEmissive, addTexture(tile), {.scale = {20, 20}});
    EXPECT_NEAR(meanOf(draw()), 1.0 * whiteTexels / (texels.width * texels.height), 0.015) << texels.width;
  }
}

TEST_P(TextureSampling, AnisotropyKeepsStripesThatRunIntoTheDistance) {
  if (GetParam() == Storage::kHeap && renderer().deviceName().starts_with("llvmpipe"))
    GTEST_SKIP() << "Vulkan leaves anisotropy to the driver, and lavapipe shows none here";
  size = {32, 8};
  // A pixel covers 1 x 8 texels, and a stripe is 4 wide.
  addScreen().setTexture(TextureSlot::kEmissive,
                         addTexture(paint({32, 64}, [](int x, int) { return glm::ivec3(x % 8 < 4 ? 255 : 0); })));
  const auto contrast = [&] {
    const HdrImage image = draw();
    return at(image, {9, 4}).g - at(image, {13, 4}).g;
  };
  EXPECT_NEAR(contrast(), 0, 0.02);
  start([](gpu::DeviceProfile& profile) { profile.anisotropy = true; });
  EXPECT_GT(contrast(), 0.8);
}

TEST_P(TextureSampling, ATextureWiderThanTheDeviceAllowsShowsAtASmallerSize) {
  size = {16, 4};
  const Material screen = addScreen();
  for (const int width : {20'000, 70'000}) {
    const auto halves = [&](int x, int) { return x < width / 2 ? glm::ivec3(255, 0, 0) : glm::ivec3(0, 0, 255); };
    screen.setTexture(TextureSlot::kEmissive, addTexture(paint({width, 1}, halves)));
    const HdrImage image = draw();
    EXPECT_TRUE(sameColor(at(image, {4, 2}), {1, 0, 0})) << width;
    EXPECT_TRUE(sameColor(at(image, {12, 2}), {0, 0, 1})) << width;
    EXPECT_EQ(statistics().texturesDropped, 0U);
  }
}

INSTANTIATE_TEST_SUITE_P(In, TextureSampling, testing::Values(Storage::kHeap, Storage::kAtlas),
                         testing::PrintToStringParamName());

}  // namespace
}  // namespace sconce::test

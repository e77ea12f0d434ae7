#include "gpu/support/gpu_test.hpp"

namespace sconce::test {
namespace {

using Texturing = GpuTest;

TEST_F(Texturing, TheEdgesOfTrianglesReadTheSameMipLevelAsTheirInsides) {
  // Only the black lower right quarter is shown: any light comes from too coarse a level.
  Image image{{16, 16}, std::vector<std::uint8_t>(4 * 16 * 16, 255)};
  for (int i = 0; i < 16 * 16; ++i) {
    if (i % 16 >= 8 && i / 16 >= 8) std::fill_n(&image.rgba[4 * i], 3, 0);
  }
  const Texture texture = addTexture(image);
  const Material material = addQuad({0, 0, -2}, {0.8F, 0.1F, 0}, {-0.1F, 0.8F, 0}, {.emissive = {1, 1, 1}}).material();
  EXPECT_EQ(largestOf(draw()), 1);
  material.setTexture(TextureSlot::kEmissive, texture, {.offset = {0.6F, 0.6F}, .scale = {0.3F, 0.3F}});
  EXPECT_EQ(largestOf(draw()), 0);
}

}  // namespace
}  // namespace sconce::test

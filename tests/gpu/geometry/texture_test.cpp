#include "gpu/support/gpu_test.hpp"
#include "support/painting.hpp"

namespace sconce::test {
namespace {

using Texturing = GpuTest;

TEST_F(Texturing, TheEdgesOfTrianglesReadTheSameMipLevelAsTheirInsides) {
  // Only the black lower right quarter is shown: any light comes from too coarse a level.
  const Image image = paint({16, 16}, [](int x, int y) { return glm::ivec3(x >= 8 && y >= 8 ? 0 : 255); });
  const Texture texture = addTexture(image);
  const Material material = addQuad({0, 0, -2}, {0.8F, 0.1F, 0}, {-0.1F, 0.8F, 0}, {.emissive = {1, 1, 1}}).material();
  EXPECT_EQ(largestOf(draw()), 1);
  material.setTexture(TextureSlot::kEmissive, texture, {.offset = {0.6F, 0.6F}, .scale = {0.3F, 0.3F}});
  EXPECT_EQ(largestOf(draw()), 0);
}

TEST_F(Texturing, NeighbouringInstancesOfOneMeshKeepTheirOwnTextures) {
  // Strips two pixels wide, so that any group of fragments that a GPU shades together spans several.
  constexpr int kStrips = 24;
  size = {2 * kStrips, 8};
  lookDown({0, 1, 0}, 8);
  const Mesh strip = addMesh(quadMesh({}, {1, 0, 0}, {0, 0, -4}));
  const auto colorOf = [](int i) { return glm::ivec3(i + 1, (i + 1) / 2, (i + 1) / 4) % 2; };
  const auto placeOf = [](int i) { return Vec3{static_cast<float>(2 * i + 1 - kStrips), 0, 0}; };
  for (int i = 0; i < kStrips; ++i) {
    const glm::vec<3, std::uint8_t> texel(255 * colorOf(i));
    const Material material = addMaterial({.emissive = {1, 1, 1}});
    material.setTexture(TextureSlot::kEmissive, addTexture({{1, 1}, {texel.r, texel.g, texel.b, 255}}));
    scene.addInstance(strip, material, {.position = placeOf(i)});
  }
  const HdrImage image = draw();
  for (int x = 0; x < size.width; ++x) {
    EXPECT_LT(glm::distance(at(image, {x, 4}), glm::vec3(colorOf(x / 2))), 0.01F) << "column " << x;
  }
}

}  // namespace
}  // namespace sconce::test

#include "gpu/support/gpu_test.hpp"
#include "support/painting.hpp"

namespace sconce::test {
namespace {

/// A green fence, a quarter of it wire, whose holes are black. It lies 20 m above the ground.
class DistantMask : public GpuTest {
 protected:
  static constexpr float kWire = 1 - (28.F / 32) * (28.F / 32);

  DistantMask() {
    size = {64, 64};
    const Image wires = paint(
        {128, 128}, [](int x, int y) { return x % 32 < 4 || y % 32 < 4 ? glm::ivec4(0, 255, 0, 255) : glm::ivec4(0); });
    texture = addTextureData({.size = wires.size, .levels = {wires.rgba}, .compress = true});
  }

  Material addFence(const Surface& surface, float repeats) {
    Material material = addQuad({0, 20, 0}, {40, 0, 0}, {0, 0, -40}, surface).material();
    material.setTexture(TextureSlot::kBaseColor, texture, {.rotation = 0.3F, .scale = {repeats, repeats}});
    return material;
  }

  Texture texture;
};

TEST_F(DistantMask, CoversItsShareOfTheViewInItsOwnColour) {
  configure("shadows=off");
  const Material fence = addFence({.alphaMode = AlphaMode::kMask, .unlit = true}, 1);
  lookDown({0, 30, 0}, 80);
  const auto expectItsShare = [&](float tolerance) {
    for (const float texelsPerPixel : {0.7F, 2.9F, 11.3F, 77.7F}) {
      fence.setTexture(TextureSlot::kBaseColor, texture,
                       {.rotation = 0.3F, .scale = {texelsPerPixel / 2, texelsPerPixel / 2}});
      EXPECT_NEAR(3 * meanOf(draw()), kWire, tolerance) << texelsPerPixel;
    }
  };
  expectItsShare(0.025F);
  // The levels are not made again for each cutoff of a fade.
  fence.setSurface({.alphaMode = AlphaMode::kMask, .alphaCutoff = 0.49F, .unlit = true});
  expectItsShare(0.03F);
}

TEST_F(DistantMask, ShadesItsShareOfTheGround) {
  addFloor(90);
  scene.addLight({.type = LightType::kDirectional, .transform = lookAt({1, 10, 0}, {0, 0, 0}), .intensity = 3});
  lookDown({0, 16, 0}, 32);
  const float unshaded = meanOf(draw());
  addFence({.alphaMode = AlphaMode::kMask}, 53.7F);
  EXPECT_NEAR(1 - meanOf(draw()) / unshaded, kWire, 0.04);
}

}  // namespace
}  // namespace sconce::test

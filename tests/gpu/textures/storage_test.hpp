#pragma once

#include "gpu/support/gpu_test.hpp"

namespace sconce::test {

enum class Storage { kHeap, kAtlas };

inline void PrintTo(Storage storage, std::ostream* out) { *out << (storage == Storage::kHeap ? "Heap" : "Atlas"); }

/// Runs with each way to keep textures that the device has. Filtering is isotropic, for which Vulkan gives a formula.
class StorageTest : public GpuTest, public testing::WithParamInterface<Storage> {
 protected:
  void SetUp() override {
    if (GetParam() == Storage::kHeap && !deviceProfile().textureHeap) GTEST_SKIP() << "no descriptor indexing";
    start();
    lookDown({0, 1, 0}, 2);
  }

  /// Draws with a new renderer from now on.
  void start(const gpu::ProfileOverride& changes = {}) {
    drawWith(makeRenderer(scene, checkedOptions("shadows=off"), [&](gpu::DeviceProfile& profile) {
      profile.textureHeap = GetParam() == Storage::kHeap;
      profile.anisotropy = false;
      if (changes) changes(profile);
    }));
  }

  /// Fills the picture, at its present size, and glows with its emissive texture.
  Material addScreen() { return addQuad({}, {1.F * size.width / size.height, 0, 0}, {0, 0, -1}, kGlow).material(); }

  static constexpr Surface kGlow{.baseColor = {0, 0, 0}, .emissive = {1, 1, 1}, .specular = 0};
};

/// Opaque, with each texel's bytes as the function gives them.
template <class ColorAt>
Image paint(Size size, ColorAt colorAt) {
  Image image{size, std::vector<std::uint8_t>(std::size_t{4} * size.width * size.height, 255)};
  std::uint8_t* texel = image.rgba.data();
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x, texel += 4) {
      const glm::ivec3 color = colorAt(x, y);
      texel[0] = color.r;
      texel[1] = color.g;
      texel[2] = color.b;
    }
  }
  return image;
}

}  // namespace sconce::test

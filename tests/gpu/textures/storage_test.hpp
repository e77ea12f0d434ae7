#pragma once

#include "gpu/support/gpu_test.hpp"
#include "support/painting.hpp"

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

  static constexpr Surface kGlow = glowing(1);
};

}  // namespace sconce::test

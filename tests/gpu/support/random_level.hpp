#pragma once

#include <random>

#include "gpu/support/gpu_test.hpp"

namespace sconce::test {

/// Seeded levels, 12 m across, of boxes, spheres and alpha-tested panels on a floor.
class RandomLevelTest : public GpuTest {
 protected:
  RandomLevelTest();

  /// Replaces the level. Lights are points and spots.
  void buildLevel(unsigned seed, int instanceCount, int lightCount);
  Instance addRandomInstance();
  Light addRandomLight();
  void lookAtRandom();

  float between(float low, float high) { return low + (high - low) * static_cast<float>(random_() % 65536) / 65536; }
  int below(std::size_t count) { return static_cast<int>(random_() % count); }
  template <class Item>
  Item& anyOf(std::vector<Item>& items) {
    return items[below(items.size())];
  }
  Vec3 randomPlace() { return {between(-5, 5), between(0.2F, 3), between(-5, 5)}; }
  Quat randomRotation() { return lookAt({}, {between(-1, 1), between(-1, 1), between(-1, 1)}).rotation; }

  Vec3 origin;  ///< Of the next level that is built.
  std::vector<Instance> instances;
  std::vector<Light> lights;
  std::vector<Material> materials;  ///< The last is masked.

 private:
  std::mt19937 random_;
  std::vector<Mesh> shapes_;
  Instance floor_;
};

/// White, with 8 x 8 squares of alpha 1 and 0. The top left one is solid.
Image checkerImage();

/// The joints "low", "high" and "side" bend the node "ball", which also has two morph targets.
ModelData bendyBall(int rings = 8);

}  // namespace sconce::test

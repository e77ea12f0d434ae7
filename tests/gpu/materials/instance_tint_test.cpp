#include "gpu/support/gpu_test.hpp"

namespace sconce::test {
namespace {

using InstanceTints = GpuTest;

TEST_F(InstanceTints, EqualTheSameColourInTheMaterial) {
  constexpr Color kTint{0.9F, 0.4F, 0.1F};
  addFloor(20);
  addPointLight({0, 5, 1}, 100, 30);
  look({0, 4, 5}, {0, 1, 0});
  // Clear glass casts no shadow until it is tinted.
  for (Surface surface : {kMatte, Surface{.roughness = 0, .transmission = 1}}) {
    const Instance tinted = addBox({-2, 1, -1}, {-0.5F, 2, 1}, surface);
    const Instance plain = scene.addInstance(tinted.mesh(), tinted.material(), {.position = {1.5F, 1, 0}});
    draw();
    tinted.setTint(kTint);
    const HdrImage actual = draw();
    tinted.setTint({});
    surface.baseColor = kTint;
    tinted.setMaterial(addMaterial(surface));
    EXPECT_TRUE(samePicture(actual, draw(), kSliverPixels));
    EXPECT_THROW(tinted.setTint({-1, 0, 0}), Error);
    tinted.remove();
    plain.remove();
  }
}

}  // namespace
}  // namespace sconce::test

#include <future>

#include <sconce/vulkan_interop.hpp>

#include "gpu/support/gpu_test.hpp"
#include "support/fixtures.hpp"

namespace sconce::test {
namespace {

using Ownership = GpuTest;

/// Leaves the owner moved from, and then gives it its state back.
template <class Owner, class Use>
void expectStaleOnceMovedFrom(Owner& owner, Use use) {
  Owner heir = std::move(owner);
  // NOLINTNEXTLINE(bugprone-use-after-move)
  EXPECT_TRUE(fixtures::fails([&] { use(owner); }, "moved from", ErrorCode::kStaleHandle));
  owner = std::move(heir);
  use(owner);
}

TEST_F(Ownership, WhatHasBeenMovedFromThrowsAndCanBeAssignedTo) {
  expectStaleOnceMovedFrom(scene, [](Scene& s) { s.advance(0); });
  expectStaleOnceMovedFrom(renderer(), [](Renderer& r) { (void)r.deviceName(); });
  expectStaleOnceMovedFrom(renderer(), [](Renderer& r) { View(r, {1, 1}).cut(); });
  expectStaleOnceMovedFrom(renderer(), [](Renderer& r) { (void)vulkanInstance(r); });
  expectStaleOnceMovedFrom(view(), [&](View& v) { v.draw(camera); });
  Overlay overlay;
  expectStaleOnceMovedFrom(overlay, [](Overlay& o) { o.clear(); });
  expectStaleOnceMovedFrom(overlay, [&](Overlay& o) { view().draw(camera, o); });
  // Refused before the frame began, so the renderer has not failed.
  expectStaleOnceMovedFrom(overlay, [&](Overlay& o) { view().draw(o); });
  Level level(scene, {});
  expectStaleOnceMovedFrom(level, [](Level& l) { l.update({}, 0); });
  expectStaleOnceMovedFrom(level.solids(), [](Solids& s) { s.add({}); });
}

TEST_F(Ownership, ADebugDrawerIsNeverEmpty) {
  DebugDrawer drawer = view().debug();
  // NOLINTNEXTLINE(performance-move-const-arg)
  const DebugDrawer heir = std::move(drawer);
  // NOLINTNEXTLINE(bugprone-use-after-move)
  drawer.line({0, 0, -1}, {1, 0, -1}, {});
  heir.line({0, 0, -1}, {0, 1, -1}, {});
  draw();
  EXPECT_EQ(statistics().debugLines, 2U);
}

TEST(Threads, TwoScenesDrawAtOnce) {
  const auto glowOf = [](float nits) {
    Scene scene;
    const Material material = scene.addMaterial({.baseColor = {0, 0, 0}, .emissive = {nits, nits, nits}, .ior = 1});
    scene.addInstance(scene.addMesh(fixtures::boxMesh()), material, {.position = {0, 0, -1}});
    Renderer renderer = makeRenderer(scene, checkedOptions("shadows=off"));
    View view(renderer, {3, 3});
    const Camera camera = scene.addCamera();
    for (int frame = 0; frame < 5; ++frame) view.draw(camera);
    return view.radiance().rgb[12];
  };
  std::future<float> other = std::async(std::launch::async, glowOf, 2.0F);
  EXPECT_NEAR(glowOf(8), 8, 0.1);
  EXPECT_NEAR(other.get(), 2, 0.03);
}

}  // namespace
}  // namespace sconce::test

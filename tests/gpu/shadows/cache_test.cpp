#include "gpu/support/random_level.hpp"
#include "support/fixtures.hpp"

namespace sconce::test {
namespace {

class ShadowCaching : public GpuTest {
 protected:
  ShadowCaching() {
    addFloor(10);
    look({0, 4, 4}, {});
  }

  Instance box = addBox({-1.5F, 0, -0.5F}, {-0.5F, 1, 0.5F});
  Light spot = scene.addLight(
      {.type = LightType::kSpot, .transform = lookAt({1, 4, -1}, {}), .intensity = 100, .range = 9, .outerCone = 0.7F});
};

TEST_F(ShadowCaching, EveryChangeShowsInItsOwnFrame) {
  const Node spine = addModel(fixtures::figure()).place({.position = {0.5F, 0, 0}}).node("spine");
  const std::vector<std::function<void()>> changes{
      [&] { box.setVisible(false); },          [&] { box.setVisible(true); }, [&] { box.setPosition({50, 0, 0}); },
      [&] { box.setPosition({-1, 0.5F, 0}); }, [&] { box.remove(); },         [&] { spine.setPosition({-1, 0.5F, 0}); },
      [&] { spot.setCone(0, 1.2F); }};
  HdrImage before = draw();
  for (std::size_t i = 0; i < changes.size(); ++i) {
    changes[i]();
    const HdrImage after = draw();
    EXPECT_TRUE(samePicture(after, drawTwin())) << "change " << i;
    EXPECT_GT(differingPixels(after, before), 0) << "change " << i;
    before = after;
  }

  spot.setColor({1, 0.5F, 0});
  spot.setIntensity(30);
  spot.setFlicker({.depth = 0.5F});
  for (int frame = 0; frame < 3; ++frame) {
    EXPECT_TRUE(samePicture(draw(), drawTwin()));
    EXPECT_GT(statistics().shadowFacesRequested, 0U);
    EXPECT_EQ(statistics().shadowFacesDrawn, 0U);
    scene.advance(0.1);
  }
}

TEST_F(ShadowCaching, ADynamicCasterRedrawsOnlyItself) {
  settle();
  // The first steps tell it from what is static, and fill the cache.
  for (int step = 0; step < 12; ++step) {
    box.setPosition({-1, 0.5F, step % 2 * 0.05F + 0.05F});
    ASSERT_TRUE(samePicture(draw(), drawTwin()));
    if (step < 4) continue;
    EXPECT_GT(statistics().shadowPagesDrawn, 0U);
    EXPECT_LT(statistics().shadowPagesDrawn, statistics().shadowPagesRequested);
    EXPECT_EQ(statistics().shadowPagesDrawnInFull, 0U);
  }
}

TEST_F(ShadowCaching, ADynamicCasterThatSettledLeavesNoGhost) {
  const Instance ball = addSphere({-0.5F, 1.5F, 0}, 0.3F);
  for (int round = 0; round < 3; ++round) {
    for (int step = 0; step < 4; ++step) {
      (round == 1 ? ball : box).setPosition({step * 0.3F - 1, 0.5F + round * 0.5F, 0});
      ASSERT_TRUE(samePicture(draw(), drawTwin())) << round << ", " << step;
    }
    settle();
    EXPECT_TRUE(samePicture(draw(), drawTwin()));
    EXPECT_EQ(statistics().shadowPagesDrawn, 0U);
  }
}

TEST_F(ShadowCaching, TheAtlasCanBeSeen) {
  configure("shadow_memory_mb=8");
  draw();
  const Image atlas = renderer().shadowAtlas();
  int used = 0;
  for (std::size_t i = 0; i < atlas.rgba.size(); i += 4) used += atlas.rgba[i] > 0;
  EXPECT_GT(used, 0);
  EXPECT_LT(used, atlas.size.width * atlas.size.height / 2);
}

class RandomEdits : public RandomLevelTest {
 protected:
  template <class Item>
  void removeAny(std::vector<Item>& items) {
    if (items.size() < 4) return;
    std::swap(anyOf(items), items.back());
    items.back().remove();
    items.pop_back();
  }

  void editInstance(const Instance& instance) {
    const std::vector<std::function<void()>> edits{
        [&] { instance.setPosition(randomPlace()); },
        [&] { instance.setRotation(randomRotation()); },
        [&] { instance.setVisible(!instance.visible()); },
        [&] { instance.setCastsShadow(!instance.castsShadow()); },
        [&] { instance.setMaterial(anyOf(materials)); },
        [&] {
          materials.back().setSurface({.alphaMode = below(3) == 0 ? AlphaMode::kOpaque : AlphaMode::kMask,
                                       .alphaCutoff = between(0.1F, 1.2F),
                                       .doubleSided = true});
        },
        [&] { addRandomInstance(); },
        [&] { removeAny(instances); }};
    edits[below(edits.size())]();
  }

  void editLight(const Light& light) {
    const std::vector<std::function<void()>> edits{[&] { light.setPosition(randomPlace()); },
                                                   [&] { light.setRotation(randomRotation()); },
                                                   [&] { light.setCone(0.1F, between(0.2F, 1.5F)); },
                                                   [&] { light.setRange(between(2, 12)); },
                                                   [&] { light.setEnabled(!light.enabled()); },
                                                   [&] { light.setShadowPriority(between(0.3F, 3)); },
                                                   [&] { addRandomLight(); },
                                                   [&] { removeAny(lights); }};
    edits[below(edits.size())]();
  }

  /// One instance moves in spells, between which it has time to settle.
  void editAndCompare(
      int frames, const std::function<void()>& betweenFrames = [] {}) {
    const Instance caster = addSphere({0, 1, 0}, 0.6F);
    for (int frame = 0; frame < frames; ++frame) {
      if (frame % 50 < 10) caster.setPosition({between(-1, 1), 1, between(-1, 1)});
      if (below(3) == 0) editLight(Light(anyOf(lights)));
      for (int count = below(3); count > 0; --count) editInstance(Instance(anyOf(instances)));
      if (below(15) == 0) lookAtRandom();
      betweenFrames();
      ASSERT_TRUE(samePicture(draw(), drawTwin("shadow_cache=off"), kSliverPixels)) << "frame " << frame;
    }
  }
};

TEST_F(RandomEdits, EachFrameEqualsNoCache) {
  buildLevel(1, 25, 6);
  editAndCompare(200);
}

TEST_F(RandomEdits, EachFrameEqualsNoCacheUnderASunWithTwoViews) {
  buildLevel(2, 25, 4);
  const Light sun = scene.addLight({.type = LightType::kDirectional, .transform = lookAt({1, 2, 1}, {})});
  const Camera other = scene.addCamera(lookAt({0, 7, 3}, {}));
  View second(renderer(), {40, 30});
  editAndCompare(120, [&] {
    if (below(20) == 0) sun.setTransform(lookAt(randomPlace(), {}));
    if (below(2) == 0) second.draw(other);
  });
}

}  // namespace
}  // namespace sconce::test

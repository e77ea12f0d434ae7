#include <gmock/gmock.h>

#include "support/fixtures.hpp"

namespace sconce::test {
namespace {

TEST(DecalHandles, GoWhenTheirTimeIsUpAndFreeTheirMaterial) {
  Scene scene;
  const Material material = scene.addMaterial();
  const Decal brief = scene.addDecal(material, {}, {.lifetime = 1}),
              longer = scene.addDecal(material, {}, {.lifetime = 1});
  scene.advance(0.9);
  longer.setDesc({.lifetime = 2});
  scene.advance(0.2);
  EXPECT_FALSE(brief.valid());
  EXPECT_THAT(scene.decals(), testing::ElementsAre(longer));
  EXPECT_THROW(material.remove(), Error);
  scene.advance(1);
  EXPECT_EQ(scene.counts().nodes, 0U);
  EXPECT_NO_THROW(material.remove());
}

TEST(DecalHandles, StayInPlaceWhenAttachedAndGoWithTheirParent) {
  Scene scene;
  const Node door = scene.addNode({{1, 2, 3}, fixtures::turn(fixtures::kY, 90), {2, 1, 3}});
  const Decal decal = scene.addDecal(scene.addMaterial(), {.position = {4, 5, 6}});
  decal.attachInPlace(door);
  EXPECT_LT(glm::distance(toGlm(decal.worldPosition()), {4, 5, 6}), 1e-5);
  door.setPosition({1, 3, 3});
  EXPECT_LT(glm::distance(toGlm(decal.worldPosition()), {4, 6, 6}), 1e-5);
  EXPECT_THROW(decal.attachInPlace(scene.addNode({.scale = {0, 0, 0}})), Error);
  door.remove();
  EXPECT_FALSE(decal.valid());
}

TEST(DecalHandles, AreRefusedByName) {
  Scene scene;
  const Material material = scene.addMaterial();
  const auto refusal = [&](const DecalDesc& desc, const char* name) {
    EXPECT_THAT([&] { scene.addDecal(material, {}, desc); }, testing::ThrowsMessage<Error>(testing::HasSubstr(name)));
  };
  refusal({.opacity = 2}, "opacity");
  refusal({.normal = NAN}, "normal");
  refusal({.fadeStart = 2, .fadeEnd = 1}, "fadeStart");
  refusal({.lifetime = 0}, "lifetime");
  refusal({.fadeSeconds = -1}, "fadeSeconds");
  EXPECT_THROW(scene.addDecal({}, {}), Error);
  EXPECT_EQ(scene.counts().nodes, 0U);
}

}  // namespace
}  // namespace sconce::test

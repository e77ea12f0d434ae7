#include "gpu/textures/storage_test.hpp"

namespace sconce::test {
namespace {

class TextureResidency : public StorageTest {
 protected:
  static constexpr int kColumns = 16;

  TextureResidency() { size = {2 * kColumns, 2 * kColumns}; }

  /// Never black or white, and unlike its neighbours'.
  static glm::ivec3 colorOf(int number) {
    const int bits = number % 6 + 1;
    return glm::ivec3(bits, bits / 2, bits / 4) % 2;
  }
  static Vec3 placeOf(int card) {
    const int row = card / kColumns;
    return {(card % kColumns + 0.5F) * 2 / kColumns - 1, 0, (row + 0.5F) * 2 / kColumns - 1};
  }

  Texture addPlain(int number, int side) {
    return addTexture(paint({side, side}, [color = 255 * colorOf(number)](int, int) { return color; }));
  }

  /// Two pixels wide, with a material of its own. It glows with the texture, or is matte.
  Material addCard(const Texture& texture = {}) {
    Material material = addMaterial(texture.valid() ? kGlow : kMatte);
    if (texture.valid()) material.setTexture(TextureSlot::kEmissive, texture);
    scene.addInstance(mesh_, material, {.position = placeOf(cards++)});
    return material;
  }

  void expectEachCardsOwnColor() {
    const HdrImage image = draw();
    for (int card = 0; card < cards; ++card)
      ASSERT_TRUE(sameColor(radianceAt(image, placeOf(card)), colorOf(card))) << card << " of " << cards;
    EXPECT_EQ(statistics().texturesDropped, 0U);
  }

  /// Leaves room for one texture of kLargeSide.
  void startCramped() {
    start([](gpu::DeviceProfile& profile) {
      profile.maxHeapTextures = 1;
      profile.maxImageBytes = 5 << 20;
    });
  }
  static constexpr int kLargeSide = 640;

  int cards = 0;

 private:
  Mesh mesh_ = addMesh(quadMesh({}, {1.F / kColumns, 0, 0}, {0, 0, -1.F / kColumns}));
};

TEST_P(TextureResidency, DrawCallsDoNotGrowWithMaterials) {
  const auto steadyDrawCalls = [&] {
    draw();
    expectEachCardsOwnColor();
    return statistics().drawCalls;
  };
  addCard(addPlain(0, 1));
  const std::uint32_t withOne = steadyDrawCalls();
  while (cards < kColumns * kColumns) addCard(addPlain(cards, 1 + cards % 20));
  EXPECT_EQ(steadyDrawCalls(), withOne);
}

TEST_P(TextureResidency, EarlierTexturesSurviveGrowth) {
  // Past the heap's first 64 and 128 places, and past the atlas's first layers. Frames stay in flight meanwhile.
  while (cards < 150) {
    addCard(addPlain(cards, cards % 50 == 1 ? kLargeSide : 4));
    if (cards % 10 == 0) view().draw(camera);
  }
  expectEachCardsOwnColor();
}

TEST_P(TextureResidency, AnUploadOfSeveralBatchesArrivesWhole) {
  // 21 MiB each, and a batch holds 64.
  while (cards < 4) addCard(addPlain(cards, 2048));
  expectEachCardsOwnColor();
}

TEST_P(TextureResidency, ARemovedTextureMakesRoomForTheNext) {
  startCramped();
  Texture texture = addPlain(0, kLargeSide);
  const Material material = addCard(texture);
  for (int number = 1; number < 5; ++number) {
    view().draw(camera);
    const Texture old = std::exchange(texture, addPlain(number, kLargeSide));
    material.setTexture(TextureSlot::kEmissive, texture);
    old.remove();
    EXPECT_TRUE(sameColor(radianceAt(draw(), placeOf(0)), colorOf(number))) << number;
    EXPECT_EQ(statistics().texturesDropped, 0U);
  }
}

TEST_P(TextureResidency, OneThatFindsNoRoomIsLeftOutAndCounted) {
  startCramped();
  addCard(addPlain(0, kLargeSide));
  expectEachCardsOwnColor();
  const Texture surplus = addPlain(1, kLargeSide);
  const std::array materials{addCard(surplus), addCard(surplus)};
  const HdrImage image = draw();
  EXPECT_EQ(statistics().texturesDropped, 1U);
  EXPECT_TRUE(sameColor(radianceAt(image, placeOf(0)), colorOf(0)));
  EXPECT_TRUE(sameColor(radianceAt(image, placeOf(1)), toGlm(kGlow.emissive)));

  for (const Material& material : materials) material.clearTexture(TextureSlot::kEmissive);
  surplus.remove();
  draw();
  EXPECT_EQ(statistics().texturesDropped, 0U);
}

TEST_P(TextureResidency, OneImageServesAsColourAndAsData) {
  const Texture grey = addTexture({{1, 1}, {188, 188, 188, 255}});
  addCard(grey);
  addCard().setTexture(TextureSlot::kOcclusion, grey);
  addCard();
  configure("shadows=off ambient=1");
  const HdrImage image = draw();
  EXPECT_NEAR(radianceAt(image, placeOf(0)).g, std::pow((188.0 / 255 + 0.055) / 1.055, 2.4), 0.01);
  EXPECT_NEAR(radianceAt(image, placeOf(1)).g / radianceAt(image, placeOf(2)).g, 188.0 / 255, 0.01);
}

TEST_P(TextureResidency, PastTheBudgetTheUnseenLoseTheirFinestLevelsAndGetThemBack) {
  // Each takes 1.3 to 1.5 MB. Its stripes show only at the finest level.
  const Image stripes = paint({512, 512}, [](int x, int) { return glm::ivec3(x % 2 * 255); });
  for (const float x : {0.F, 10.F}) {
    addQuad({x, 0, 0}, {1, 0, 0}, {0, 0, -1}, kGlow)
        .material()
        .setTexture(TextureSlot::kEmissive, addTexture(stripes), {.scale = {1.F / 16, 1.F / 16}});
  }
  const auto contrast = [&] {
    const HdrImage image = draw();
    return at(image, {9, 9}).g - at(image, {8, 9}).g;
  };
  EXPECT_NEAR(contrast(), 1, 0.02);
  EXPECT_EQ(statistics().texturesReduced, 0U);

  configure("shadows=off texture_memory_mb=2");
  EXPECT_NEAR(contrast(), 1, 0.02);
  EXPECT_EQ(statistics().texturesReduced, 1U);
  lookDown({10, 1, 0}, 2);
  EXPECT_NEAR(contrast(), 0, 0.02);
  EXPECT_NEAR(meanOf(draw()), 0.5, 0.02);
  for (int frame = 0; frame < 16; ++frame) {
    view().draw(camera);
    EXPECT_LE(statistics().textureMemoryMb, 2);
  }
  EXPECT_NEAR(contrast(), 1, 0.02);
  EXPECT_EQ(statistics().texturesReduced, 1U);

  configure("shadows=off");
  lookDown({0, 1, 0}, 2);
  EXPECT_NEAR(contrast(), 1, 0.02);
  EXPECT_EQ(statistics().texturesReduced, 0U);
}

INSTANTIATE_TEST_SUITE_P(In, TextureResidency, testing::Values(Storage::kHeap, Storage::kAtlas),
                         testing::PrintToStringParamName());

}  // namespace
}  // namespace sconce::test

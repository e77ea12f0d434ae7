#include <set>

#include "gpu/overlay/drawing_test.hpp"

namespace sconce::test {
namespace {

using Overlays = DrawingTest;

constexpr std::array<OverlayVertex, 4> kWholePicture{
    {{{0, 0}, {0, 0}}, {{64, 0}, {1, 0}}, {{0, 48}, {0, 1}}, {{64, 48}, {1, 1}}}};
constexpr std::array<uint32_t, 6> kTwoTriangles{0, 1, 2, 2, 1, 3};

TEST_F(Overlays, ShapesBlendInOrderOverLines) {
  drawer().line(behind(0, 5.5F), behind(64, 5.5F), kPureGreen, {.onTop = true});
  Overlay overlay;
  overlay.rectangle({{4, 4}, {20, 10}}, {200, 0, 0});
  overlay.rectangle({{10, 4}, {30, 10}}, {0, 0, 250, 51});
  const Image image = picture(overlay);
  EXPECT_EQ(at(image, {3, 5}), kGreenPixel);
  EXPECT_EQ(at(image, {4, 5}), glm::ivec3(200, 0, 0));
  EXPECT_EQ(at(image, {15, 9}), glm::ivec3(160, 0, 50));
  EXPECT_EQ(at(image, {15, 10}), kBlackPixel);
  overlay.clear();
  EXPECT_TRUE(blank(picture(overlay)));
}

TEST_F(Overlays, ImagesAreClippedUploadedOnceAndNeverMixedUp) {
  for (const uint8_t level : {90, 180}) {
    Overlay overlay;
    const auto image = std::make_shared<const Image>(Image{{2, 1}, {level, 0, 0, 255, 0, level, 0, 255}});
    overlay.triangles(kWholePicture, kTwoTriangles, image, Rect{{-5, 10}, {60, 20}});
    overlay.triangles(kWholePicture, kTwoTriangles, nullptr, Rect{{30, 30}, {10, 10}});
    const Image shown = picture(overlay);
    EXPECT_EQ(inkOf(shown), glm::ivec4(0, 10, 59, 19));
    EXPECT_EQ(at(shown, {5, 15}), glm::ivec3(level, 0, 0));
    EXPECT_EQ(at(shown, {55, 15}), glm::ivec3(0, level, 0));
    for (int i = 0; i < 4; ++i) picture(overlay);
    EXPECT_EQ(statistics().gpuAllocations, 0);
  }
}

TEST_F(Overlays, BadInputIsRefusedOrCounted) {
  Overlay overlay;
  EXPECT_THROW(overlay.triangles(kWholePicture, std::array{0U, 1U}), Error);
  EXPECT_THROW(overlay.triangles(kWholePicture, std::array{0U, 1U, 4U}), Error);
  EXPECT_THROW(overlay.triangles(kWholePicture, kTwoTriangles, std::make_shared<Image>(Image{{2, 2}, {1}})), Error);
  EXPECT_THROW(overlay.triangles(kWholePicture, kTwoTriangles, {}, Rect{{NAN, 0}, {1, 1}}), Error);
  overlay.rectangle({{0, 0}, {NAN, 9}}, kPureRed);
  EXPECT_TRUE(blank(picture(overlay)));
  EXPECT_EQ(statistics().shapesSkipped, 2);
}

TEST_F(Overlays, EachCharacterHasAGlyphOfItsOwnAndNeedsNoScene) {
  const auto written = [&](const std::string& text) {
    Overlay overlay;
    overlay.text({8, 8}, text, {.size = 24});
    view().draw(overlay);
    return view().picture();
  };
  std::set<std::vector<uint8_t>> glyphs;
  for (char character = '!'; character <= '~'; ++character) {
    const Image image = written({character});
    const glm::ivec4 ink = inkOf(image);
    EXPECT_TRUE(ink.w > 0 && ink.x >= 8 && ink.y >= 8 && ink.z < 20 && ink.w < 32) << character;
    EXPECT_TRUE(glyphs.insert(image.rgba).second) << character;
  }
  EXPECT_TRUE(samePicture(written("\xE2\x82\xAC!"), written("\x7F!")));
  EXPECT_THROW(static_cast<void>(view().radiance()), Error);
}

}  // namespace
}  // namespace sconce::test

#include <algorithm>

#include "gpu/post/darkroom.hpp"

namespace sconce::test {
namespace {

using glm::vec3;

/// In the green channel, where 1 is a white pixel.
float totalLight(const Image& picture) {
  std::array<float, 256> linear{};
  for (int step = 0; step < 256; ++step) linear[step] = decodeSrgb(vec3(step / 255.F)).g;
  float sum = 0;
  for (std::size_t i = 1; i < picture.rgba.size(); i += 4) sum += linear[picture.rgba[i]];
  return sum;
}

TEST_F(Darkroom, BloomNeitherGainsNorLoses) {
  for (const Size size : {Size{97, 61}, Size{5, 300}, Size{1, 1}}) {
    const HdrImage grey = painted(size, [](int, int) { return vec3(0.3F); });
    EXPECT_TRUE(samePicture(develop(grey, "bloom=1"), develop(grey)));
  }
  for (const Pixel lamp : {Pixel{50, 30}, Pixel{0, 0}}) {
    const HdrImage dot = painted({97, 61}, [&](int x, int y) { return vec3(x == lamp.x && y == lamp.y ? 3 : 0); });
    EXPECT_NEAR(totalLight(develop(dot, "bloom=1 dither=on")), 3, 0.1F);
  }
}

TEST_F(Darkroom, ABrightPixelBloomsAlikeWhereverItLies) {
  std::vector<float> totals;
  for (int i = 0; i < 16; ++i) {
    const HdrImage dot =
        painted({121, 90}, [&](int x, int y) { return vec3(x == 60 + i % 4 && y == 44 + i / 4 ? 1e4F : 0); });
    totals.push_back(totalLight(develop(dot, "bloom=0.06 dither=on")) - 1);
  }
  EXPECT_LT(std::ranges::max(totals), 1.1F * std::ranges::min(totals));
  EXPECT_GT(std::ranges::min(totals), 10) << "after tone mapping, the pixel would have 0.06 to scatter";
}

TEST_F(Darkroom, AHaloCoversTheSameShareAtEveryResolution) {
  const auto haloShare = [&](int side) {
    HdrImage lamp{{side, side}, std::vector<float>(std::size_t{3} * side * side)};
    for (int y = side / 2; y < side / 2 + side / 20; ++y)
      std::fill_n(&lamp.rgb[3 * (y * side + side / 2)], 3 * side / 20, 100);
    const Image picture = develop(lamp, "bloom=0.06");
    int lit = 0;
    for (std::size_t i = 1; i < picture.rgba.size(); i += 4) lit += picture.rgba[i] > 48 ? 1 : 0;
    return static_cast<float>(lit) / static_cast<float>(side * side);
  };
  const float share = haloShare(720);
  EXPECT_GT(share, 10 * 0.05F * 0.05F);
  for (const int side : {180, 2160}) EXPECT_NEAR(haloShare(side), share, 0.05F * share) << side;
}

}  // namespace
}  // namespace sconce::test

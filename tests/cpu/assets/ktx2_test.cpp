#include "assets/ktx2/ktx2.hpp"

#include <gmock/gmock.h>
#include <zlib.h>
#include <zstd.h>

#include <array>

#include "assets/text.hpp"
#include "assets/texture_source.hpp"
#include "support/gltf_file.hpp"
#include "support/ktx2_file.hpp"

namespace sconce::test {
namespace {

using testing::ElementsAre, testing::HasSubstr, testing::IsEmpty;

constexpr std::uint32_t kVkR8 = 9, kVkBgr8Srgb = 36, kVkRgba8 = 37, kVkBc5 = 141, kVkAstc = 157;

TextureData decodeKtx2(const std::string& file) { return ktx2::decode(Bytes(file.begin(), file.end())); }
std::string ktx2Refusal(const Ktx2File& file) {
  return refusalOf([&] { decodeKtx2(file.bytes()); });
}

std::array<int, 4> texelOf(const TextureData& data, int x, int y) {
  const std::uint8_t* texel = &data.levels.at(0).at(4 * (y * data.size.width + x));
  return {texel[0], texel[1], texel[2], texel[3]};
}

Ktx2File uastcFile(BitWriter block) {
  return {.levels = {block.put(0, 64).put(0, 64).bytes().substr(0, 16)}, .colorModel = 166};
}

/// A Huffman table in which each of 2^bits symbols is its own code.
void putFlatCode(BitWriter& stream, int bits) {
  constexpr std::array kOrder{17, 18, 19, 20, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15, 16};
  stream.put(1 << bits, 14).put(kOrder.size(), 5);
  for (const int length : kOrder) stream.put(length == bits ? 1 : 0, 3);
  for (int symbol = 0; symbol < 1 << bits; ++symbol) stream.put(0, 1);
}

void putSymbol(BitWriter& stream, int symbol, int bits) {
  for (int bit = bits - 1; bit >= 0; --bit) stream.put(symbol >> bit, 1);
}

/// 2 x 2 blocks. The first takes endpoint 1, the next two the left one's and the upper one's, and the last endpoint 0.
Ktx2File etc1sFile() {
  BitWriter endpoints, selectors, tables, slice;
  for (const int bits : {5, 5, 5, 3}) putFlatCode(endpoints, bits);
  endpoints.put(0, 1);
  // Steps from contrast 0 and colour (16, 16, 16): to 1 and (20, 16, 8), and then to 3 and (31, 0, 8).
  for (const std::array<int, 4> steps : {std::array{1, 4, 0, 24}, std::array{2, 11, 16, 0}}) {
    for (int i = 0; i < 4; ++i) putSymbol(endpoints, steps[i], i == 0 ? 3 : 5);
  }
  // Selectors that rise along each row, and that are all the highest.
  selectors.put(0b100, 3).put(0xE4E4E4E4, 32).put(0xFFFFFFFF, 32);
  for (const int bits : {9, 1, 3, 6}) putFlatCode(tables, bits);
  tables.put(4, 13);

  putSymbol(slice, 0b11'01'00'11, 9);
  putSymbol(slice, 1, 1);
  for (const int selector : {0, 1, 2 + 3})
    putSymbol(slice, selector, 3);  // The third is the history's last: selector 1.
  putSymbol(slice, 1, 1);
  putSymbol(slice, 0, 3);

  BitWriter head;
  head.put(2, 16).put(2, 16);
  for (const BitWriter* part : {&endpoints, &selectors, &tables}) head.put(part->bytes().size(), 32);
  head.put(0, 32).put(0, 64).put(slice.bytes().size(), 32).put(0, 64);
  return {.size = {8, 7},
          .levels = {slice.bytes()},
          .scheme = 1,
          .colorModel = 163,
          .globalData = head.bytes() + endpoints.bytes() + selectors.bytes() + tables.bytes()};
}

TEST(Ktx2, PlainFormatsBecomeRgbaAndKeepTheirLevels) {
  const TextureData data = decodeKtx2(Ktx2File{{2, 1}, kVkBgr8Srgb, {"abcdef", "xyz"}}.bytes());
  EXPECT_THAT(data.levels,
              ElementsAre(ElementsAre('c', 'b', 'a', 255, 'f', 'e', 'd', 255), ElementsAre('z', 'y', 'x', 255)));
}

TEST(Ktx2, BlocksStayAsTheyAreThroughEachSupercompression) {
  const std::string block = "sixteen bytes...";
  std::string zstd(100, '\0'), zlib = zstd;
  zstd.resize(ZSTD_compress(zstd.data(), zstd.size(), block.data(), block.size(), 1));
  uLongf length = zlib.size();
  compress(reinterpret_cast<Bytef*>(zlib.data()), &length, reinterpret_cast<const Bytef*>(block.data()), block.size());
  for (const auto& [scheme, stored] :
       {std::pair{0U, block}, std::pair{2U, zstd}, std::pair{3U, zlib.substr(0, length)}}) {
    const TextureData data = decodeKtx2(Ktx2File{{3, 4}, kVkBc5, {stored}, scheme}.bytes());
    EXPECT_EQ(data.format, TextureFormat::kBc5);
    EXPECT_EQ(asText(data.levels.at(0)), block);
    EXPECT_THAT(ktx2Refusal({{5, 4}, kVkBc5, {stored}, scheme}), HasSubstr("level 0"));
  }
}

TEST(Ktx2, SwizzleAndOrientationAreFollowed) {
  Ktx2File file{.size = {1, 2},
                .vkFormat = kVkR8,
                .levels = {"ab"},
                .values = {{"KTXswizzle", "r0r1"}, {"KTXorientation", "ru"}}};
  EXPECT_THAT(decodeKtx2(file.bytes()).levels.at(0), ElementsAre('b', 0, 'b', 255, 'a', 0, 'a', 255));
  file.values["KTXswizzle"] = "xyzw";
  EXPECT_THAT(ktx2Refusal(file), HasSubstr("swizzle"));
}

TEST(Ktx2, UastcBlocksOfOneColourAndOfALine) {
  EXPECT_THAT(texelOf(decodeKtx2(uastcFile(BitWriter().put(0x17, 5).put(0x40302010, 32)).bytes()), 3, 3),
              ElementsAre(0x10, 0x20, 0x30, 0x40));

  // Mode 1: ends of 8 bits, and weights of 2 but for the first.
  BitWriter line;
  line.put(0x35, 6).put(0, 15);
  for (const int end : {0, 128, 200, 8, 77, 77}) line.put(end, 8);
  const TextureData data = decodeKtx2(uastcFile(line.put(0, 1).put(1, 2).put(2, 2).put(3, 2)).bytes());
  const std::array weights{0, 21, 43, 64};
  for (int x = 0; x < 4; ++x)
    EXPECT_THAT(texelOf(data, x, 0), ElementsAre(2 * weights[x], 200 - 3 * weights[x], 77, 255));
}

TEST(Ktx2, Etc1sBlocksTakeEndpointsFromTheirNeighboursAndSelectorsFromTheHistory) {
  const TextureData data = decodeKtx2(etc1sFile().bytes());
  // (31, 0, 8) widens to (255, 0, 66), with steps of 13 and 42; (20, 16, 8) to (165, 132, 66), with 5 and 17.
  EXPECT_THAT(texelOf(data, 0, 0), ElementsAre(213, 0, 24, 255));
  EXPECT_THAT(texelOf(data, 2, 3), ElementsAre(255, 13, 79, 255));
  EXPECT_THAT(texelOf(data, 4, 0), ElementsAre(255, 42, 108, 255));
  EXPECT_THAT(texelOf(data, 0, 4), ElementsAre(255, 42, 108, 255));
  EXPECT_THAT(texelOf(data, 5, 6), ElementsAre(160, 127, 61, 255));
}

TEST(Ktx2, WhatIsNotSupportedOrTooLargeIsNamed) {
  EXPECT_THAT(ktx2Refusal({.vkFormat = kVkAstc, .levels = {"a"}}), HasSubstr("VkFormat 157"));
  EXPECT_THAT(ktx2Refusal({{1, 1}, kVkR8, {"a"}, 9}), HasSubstr("scheme 9"));
  EXPECT_THAT(ktx2Refusal({{1, 1}, kVkR8, {"a", "b"}}), HasSubstr("more levels"));
  EXPECT_THAT(ktx2Refusal({{20'000, 1}, kVkR8, {"a"}}), HasSubstr("side"));
  EXPECT_THAT(ktx2Refusal({{16'384, 16'384}, kVkRgba8, {"tiny"}, 2}), HasSubstr("wrong length"));
  EXPECT_THAT(ktx2Refusal(uastcFile(BitWriter().put(0x45, 7))), HasSubstr("unknown mode"));
  std::string cube = Ktx2File{{1, 1}, kVkR8, {"a"}}.bytes();
  cube[36] = 6;
  EXPECT_THAT(refusalOf([&] { decodeKtx2(cube); }), HasSubstr("cube"));
}

TEST(Ktx2, AFileThatIsCutOffAnywhereIsRefused) {
  const std::string file = etc1sFile().bytes();
  for (std::size_t length = 0; length < file.size(); ++length)
    EXPECT_THAT(refusalOf([&] { decodeKtx2(file.substr(0, length)); }), HasSubstr("damaged")) << length;
}

TEST(Ktx2, BasisuIsPreferredThenItsFallbackThenAPlaceholder) {
  const auto loadWith = [](const std::string& ktx2, const std::string& fallback) {
    GltfFile file;
    file.embedImage(encodePng({1, 1}, 0, 8, "a")).set("/images/1/bufferView", file.addView(ktx2));
    file.set("/extensionsRequired", "['KHR_texture_basisu']").set("/textures/0/source", fallback);
    return load(file.set("/textures/0/extensions/KHR_texture_basisu/source", 1));
  };
  const std::string whole = etc1sFile().bytes(), damaged = whole.substr(0, whole.size() - 1);
  for (const std::string fallback : {"0", "null"}) {
    const ModelData model = loadWith(whole, fallback);
    EXPECT_THAT(model.warnings, IsEmpty());
    EXPECT_EQ(model.images.at(0).image->size(), (Size{8, 7}));
  }
  const ModelData fallen = loadWith(damaged, "0");
  EXPECT_THAT(fallen.warnings, ElementsAre(HasSubstr("cut off; its fallback is used")));
  EXPECT_THAT(fallen.images.at(0).image->image().rgba, ElementsAre('a', 'a', 'a', 255));
  EXPECT_THAT(loadWith(damaged, "null").warnings, ElementsAre(HasSubstr("cut off; a placeholder is used")));
}

}  // namespace
}  // namespace sconce::test

#include "assets/decode_hdr.hpp"

#include <gmock/gmock.h>
#include <tinyexr.h>

#include <cmath>

#include "support/fuzz_seed.hpp"
#include "support/gltf_file.hpp"
#include "support/picture_files.hpp"
#include "support/temp_folder.hpp"

namespace sconce::test {
namespace {

using namespace std::string_literals;
using testing::ElementsAre, testing::HasSubstr;

HdrImage decode(const std::string& bytes) {
  keepAsSeed("hdr", bytes);
  return decodeHdr(Bytes(bytes.begin(), bytes.end()));
}
std::string refusal(const std::string& bytes) {
  return refusalOf([&] { decode(bytes); });
}

const std::string kHead = "#?RADIANCE\n#?RADIANCE\nGAMMA=1\nFORMAT=32-bit_rle_rgbe\n\n";
// Red is spelt out, and the other channels are runs.
const std::string kPacked = kHead + "-Y 1 +X 8\n\2\2\0\10"s + "\10\0\1\2\3\4\5\6\7"s + "\x88\x40\x88\x00\x88\x88"s;

TEST(DecodeHdr, ReadsFlatAndPackedRadiance) {
  EXPECT_THAT(decode(kHead + "-Y 2 +X 1\n\x80\x40\x20\x81\x10\x10\x10\x00"s).rgb, ElementsAre(1, 0.5F, 0.25F, 0, 0, 0));
  EXPECT_EQ(decode(kPacked).rgb, painted({8, 1}, [](int x, int) { return glm::vec3(x, 64, 0); }).rgb);
}

TEST(DecodeHdr, RefusesBadRadianceWithTheCause) {
  EXPECT_THAT(refusal("#?RADIANCE\nFORMAT=32-bit_rle_xyze\n\n"), HasSubstr("line 2"));
  EXPECT_THAT(refusal(kHead + "+X 1 -Y 1\nabcd"), HasSubstr("line 6"));
  EXPECT_THAT(refusal(kHead + "-Y 0 +X 1\n"), HasSubstr("no pixels"));
  EXPECT_THAT(refusal(kHead + "-Y 16000 +X 16000\nabcd"), HasSubstr("cut off"));
  EXPECT_THAT(refusal(kHead + "-Y 1 +X 8\n\2\2\0\10\x89\1"s), HasSubstr("does not fit"));
  EXPECT_THAT(refusal("\x89PNG"), HasSubstr("not a Radiance"));
  for (std::size_t length = 2; length < kPacked.size(); ++length) {
    EXPECT_THAT(refusal(kPacked.substr(0, length)), HasSubstr("cut off")) << length;
  }
}

TEST(DecodeHdr, ReadsExrAndRepairsItsValues) {
  const TempFolder folder;
  saveImage(HdrImage{{1, 2}, {1e6F, 0.25F, 3, NAN, INFINITY, -5}}, folder.path() / "sky.exr");
  EXPECT_THAT(loadHdr(folder.path() / "sky.exr").rgb, ElementsAre(1e6F, 0.25F, 3, 0, 65504, 0));
}

std::string exrWords(std::initializer_list<std::uint32_t> values) {
  return {reinterpret_cast<const char*>(values.begin()), 4 * values.size()};
}

/// 3 x 2 grey halves from 1 to 6, uncompressed, in two tiles.
struct TiledExr {
  using Attribute = std::pair<std::string, std::string>;  // Its type and its value.
  std::map<std::string, Attribute> attributes{{"channels", {"chlist", "Y\0"s + exrWords({1, 0, 1, 1}) + '\0'}},
                                              {"compression", {"compression", "\0"s}},
                                              {"dataWindow", {"box2i", exrWords({0, 0, 2, 1})}},
                                              {"displayWindow", {"box2i", exrWords({0, 0, 2, 1})}},
                                              {"lineOrder", {"lineOrder", "\0"s}},
                                              {"pixelAspectRatio", {"float", exrWords({0x3F800000})}},
                                              {"screenWindowCenter", {"v2f", exrWords({0, 0})}},
                                              {"screenWindowWidth", {"float", exrWords({0x3F800000})}},
                                              {"tiles", {"tiledesc", exrWords({2, 2}) + '\0'}}};
  std::string chunks = exrWords({0, 0, 0, 0, 8, 0x40003C00, 0x45004400, 1, 0, 0, 0, 4, 0x46004200});

  [[nodiscard]] std::string bytes() const {
    std::string file = "v/1\x01" + exrWords({0x202});
    for (const auto& [name, attribute] : attributes) {
      const auto& [type, value] = attribute;
      file.append(name + '\0').append(type + '\0').append(exrWords({static_cast<std::uint32_t>(value.size())}) + value);
    }
    const auto start = static_cast<std::uint32_t>(file.size() + 17);
    return file + '\0' + exrWords({start, 0, start + 28, 0}) + chunks;
  }
  [[nodiscard]] std::string bytesWith(const std::string& name, const std::string& value) const {
    TiledExr changed = *this;
    changed.attributes[name].second = value;
    return changed.bytes();
  }
};

TEST(DecodeHdr, ReadsATiledGreyExrOfHalvesInAnyLineOrder) {
  for (const char order : {'\0', '\1', '\2'}) {
    EXPECT_THAT(decode(TiledExr().bytesWith("lineOrder", {order})).rgb,
                ElementsAre(1, 1, 1, 2, 2, 2, 3, 3, 3, 4, 4, 4, 5, 5, 5, 6, 6, 6));
  }
}

TEST(DecodeHdr, RefusesAnExrWhoseStructureIsDamaged) {
  const TiledExr good;
  EXPECT_THAT(refusal(good.bytesWith("tiles", exrWords({2, 0}) + '\0')), HasSubstr("tiles have no pixels"));
  EXPECT_THAT(refusal(good.bytesWith("tiles", exrWords({2, 2}))), HasSubstr("'tiles' is damaged"));
  EXPECT_THAT(refusal(good.bytesWith("tiles", exrWords({16384, 16384}) + '\0')), HasSubstr("cut off"));
  EXPECT_THAT(refusal(good.bytesWith("type", "scanlineimage")), HasSubstr("does not agree"));
  EXPECT_THAT(refusal(good.bytesWith("channels", "Y\0"s + exrWords({7, 0, 1, 1}) + '\0')), HasSubstr("not of floats"));
  EXPECT_THAT(refusal(good.bytesWith("channels", "Y\0"s + exrWords({1, 0, 2, 2}) + '\0')), HasSubstr("subsampled"));
  EXPECT_THAT(refusal(good.bytesWith("channels", "Y\0"s + exrWords({2, 0, 1, 1}) + '\0')), HasSubstr("damaged chunk"));

  TiledExr longBitmap;
  longBitmap.chunks = exrWords({0, 0, 0, 0, 6, 0x1FFF0000, 0, 1, 0, 0, 0, 4, 0});
  EXPECT_THAT(refusal(longBitmap.bytesWith("compression", {TINYEXR_COMPRESSIONTYPE_PIZ})), HasSubstr("cut off"));

  // The table of chunks, and the place and the length of the first.
  const std::string whole = good.bytes();
  const std::size_t table = whole.size() - good.chunks.size() - 16;
  for (std::size_t at = table; at < table + 16 + 20; ++at) {
    std::string damaged = whole;
    damaged[at] = damaged[at] == 0 ? '\x80' : '\0';
    EXPECT_THAT(refusal(damaged), testing::AnyOf(HasSubstr("damaged chunk"), HasSubstr("cut off"))) << at;
  }
}

TEST(DecodeHdr, ReadsAnExrOfEachCompression) {
  constexpr Size kSize{24, 40};
  const HdrImage expected = painted(kSize, [](int x, int y) { return glm::vec3((x >> 3) + y); });
  std::vector<float> grey;
  for (std::size_t i = 0; i < expected.rgb.size(); i += 3) grey.push_back(expected.rgb[i]);
  auto* plane = reinterpret_cast<unsigned char*>(grey.data());
  const EXRImage image{.images = &plane, .width = kSize.width, .height = kSize.height, .num_channels = 1};
  EXRChannelInfo channel{.name = "Y"};
  int given = TINYEXR_PIXELTYPE_FLOAT, stored = TINYEXR_PIXELTYPE_HALF;
  for (int compression = TINYEXR_COMPRESSIONTYPE_NONE; compression <= TINYEXR_COMPRESSIONTYPE_PIZ; ++compression) {
    const EXRHeader header{.channels = &channel,
                           .pixel_types = &given,
                           .num_channels = 1,
                           .compression_type = compression,
                           .requested_pixel_types = &stored};
    unsigned char* memory = nullptr;
    const std::size_t size = SaveEXRImageToMemory(&image, &header, &memory, nullptr);
    const std::string file(memory, memory + size);
    std::free(memory);
    EXPECT_EQ(decode(file).rgb, expected.rgb) << compression;
  }
}

TEST(DecodeHdr, RefusesAnExrThatIsCutOff) {
  const TempFolder folder;
  saveImage(painted({8, 40}, [](int x, int y) { return glm::vec3(x, y, 1); }), folder.path() / "sky.exr");
  const std::string whole = folder.read("sky.exr");
  EXPECT_EQ(decode(whole).size, (Size{8, 40}));
  for (std::size_t length = 4; length < whole.size(); ++length) {
    EXPECT_THAT(refusal(whole.substr(0, length)), testing::AnyOf(HasSubstr("EXR"), HasSubstr("cut off"))) << length;
  }
  EXPECT_THAT(refusalOf([&] { loadHdr(folder.write("half.exr", whole.substr(0, 99))); }), HasSubstr("half.exr: "));
}

}  // namespace
}  // namespace sconce::test

#include "assets/decode_hdr.hpp"

#include <gmock/gmock.h>

#include <cmath>

#include "support/gltf_file.hpp"
#include "support/picture_files.hpp"
#include "support/temp_folder.hpp"

namespace sconce::test {
namespace {

using namespace std::string_literals;
using testing::ElementsAre, testing::HasSubstr;

HdrImage decode(const std::string& bytes) { return decodeHdr(Bytes(bytes.begin(), bytes.end())); }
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

TEST(DecodeHdr, ReadsATiledGreyExrOfHalves) {
  const auto words = [](std::initializer_list<std::uint32_t> values) {
    return std::string(reinterpret_cast<const char*>(values.begin()), 4 * values.size());
  };
  const std::string zero(1, '\0'), one = words({0x3F800000}), window = words({0, 0, 2, 1});
  std::string file = "v/1\x01" + words({0x202});
  const auto add = [&](const std::string& name, const std::string& type, const std::string& value) {
    file += name + zero + type + zero + words({static_cast<std::uint32_t>(value.size())}) + value;
  };
  add("channels", "chlist", "Y" + zero + words({1, 0, 1, 1}) + zero);
  add("compression", "compression", zero);
  add("dataWindow", "box2i", window);
  add("displayWindow", "box2i", window);
  add("lineOrder", "lineOrder", zero);
  add("pixelAspectRatio", "float", one);
  add("screenWindowCenter", "v2f", words({0, 0}));
  add("screenWindowWidth", "float", one);
  add("tiles", "tiledesc", words({2, 2}) + zero);
  const auto start = static_cast<std::uint32_t>(file.size() + 17);
  file += zero + words({start, 0, start + 28, 0});
  file += words({0, 0, 0, 0, 8, 0x40003C00, 0x45004400}) + words({1, 0, 0, 0, 4, 0x46004200});
  const TempFolder folder;
  EXPECT_THAT(loadHdr(folder.write("tiles.exr", file)).rgb,
              ElementsAre(1, 1, 1, 2, 2, 2, 3, 3, 3, 4, 4, 4, 5, 5, 5, 6, 6, 6));
}

TEST(DecodeHdr, RefusesAnExrThatIsCutOff) {
  const TempFolder folder;
  saveImage(painted({8, 40}, [](int x, int y) { return glm::vec3(x, y, 1); }), folder.path() / "sky.exr");
  const std::string whole = folder.read("sky.exr");
  for (std::size_t length = 4; length < whole.size(); ++length) {
    EXPECT_THAT(refusal(whole.substr(0, length)), testing::AnyOf(HasSubstr("EXR"), HasSubstr("cut off"))) << length;
  }
  EXPECT_THAT(refusalOf([&] { loadHdr(folder.write("half.exr", whole.substr(0, 99))); }), HasSubstr("half.exr: "));
}

}  // namespace
}  // namespace sconce::test

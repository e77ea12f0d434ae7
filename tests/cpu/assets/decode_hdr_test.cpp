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

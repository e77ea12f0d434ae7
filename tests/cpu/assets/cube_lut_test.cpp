#include "assets/cube_lut.hpp"

#include <gmock/gmock.h>

#include "support/fuzz_seed.hpp"
#include "support/gltf_file.hpp"
#include "support/picture_files.hpp"
#include "support/temp_folder.hpp"

namespace sconce::test {
namespace {

using testing::AllOf, testing::HasSubstr, testing::StartsWith;

CubeLut parse(const std::string& text) { return parseCubeLut(keepAsSeed("cube", text), "grade.cube"); }

std::string rows(int count, const std::string& end = "\n") {
  std::string text;
  for (int i = 0; i < count; ++i) text += "0.5 0 1" + end;
  return text;
}

TEST(CubeLut, ReadsWhatProgramsWrite) {
  const CubeLut lut =
      parse("\xEF\xBB\xBF# Made by hand\r\nTITLE \"A # 1\"\r\n\r\n  LUT_3D_SIZE\t2 \r\n1\t1.5e-07 -0.02\r\n" +
            rows(6, "\r\n") + "# The last\r\n1.1 +.5 1e-60");
  ASSERT_EQ(lut.entries.size(), 8U);
  EXPECT_EQ(lut.entries[0], glm::vec3(1, 1.5e-7F, -0.02F));
  EXPECT_EQ(lut.entries[7], glm::vec3(1.1F, 0.5F, 0));
  EXPECT_EQ(parse("LUT_3D_SIZE 2\r" + rows(8, "\r")).size, 2U);
}

TEST(CubeLut, ReadsBothDialectsOfDomain) {
  const CubeLut adobe = parse("DOMAIN_MIN 0 -1 0\nDOMAIN_MAX 2 3 4\nLUT_3D_SIZE 2\n" + rows(8));
  EXPECT_EQ(adobe.domainMin, glm::vec3(0, -1, 0));
  EXPECT_EQ(adobe.domainMax, glm::vec3(2, 3, 4));
  EXPECT_EQ(parse("LUT_3D_SIZE 2\nLUT_3D_INPUT_RANGE 0 2\n" + rows(8)).domainMax, glm::vec3(2));
}

TEST(CubeLut, RefusesBadFilesByLine) {
  const std::string head = "LUT_3D_SIZE 2\n";
  const std::vector<std::tuple<std::string, int, std::string>> cases{
      {"", 1, "no LUT_3D_SIZE"},
      {head + rows(7), 8, "after 7 of its 8 rows"},
      {head + rows(9), 10, "more than its 8 rows"},
      {head + "0 nan 0\n", 2, "not a finite number"},
      {head + "0 1e99 0\n", 2, "not a finite number"},
      {head + "0,5 0 0\n", 2, "0,5"},
      {head + "0 0\n", 2, "missing"},
      {head + "0 0 0 0\n", 2, "too many"},
      {head + head, 2, "twice"},
      {head + rows(1) + "DOMAIN_MAX 2 2 2\n", 3, "before the table"},
      {head + "DOMAIN_MAX 1 0 1\n" + rows(8), 3, "domain"},
      {"# Huge\r\nLUT_3D_SIZE 100000\r\n", 2, "from 2 to 256"},
      {"LUT_3D_SIZE 2.5\n", 1, "whole number"},
      {"LUT_3D_SIZE 256\n" + rows(1), 2, "after 1 of"},
      {"LUT_1D_SIZE 8\n" + rows(8), 1, "1D tables"},
      {rows(8), 1, "LUT_3D_SIZE"},
  };
  for (const auto& each : cases) {
    EXPECT_THAT(refusalOf([&] { parse(std::get<0>(each)); }),
                AllOf(StartsWith("grade.cube: line " + std::to_string(std::get<1>(each)) + ": "),
                      HasSubstr(std::get<2>(each))));
  }
}

TEST(CubeLut, NamesWhatIsNoTableAtAll) {
  EXPECT_THAT(refusalOf([] { parse("\xFF\xFEL"); }), HasSubstr("UTF-16"));
  EXPECT_THAT(refusalOf([] { parse("version https://git-lfs.github.com/spec/v1\n"); }), HasSubstr("Git LFS"));
}

TEST(CubeLut, RedVariesFastest) {
  const TempFolder folder;
  const CubeLut lut = loadCubeLut(folder.write("same.cube", cubeText(3, std::identity())));
  EXPECT_EQ(lut.entries.at(1), glm::vec3(0.5F, 0, 0));
  EXPECT_EQ(lut.entries.at(9), glm::vec3(0, 0, 0.5F));
}

}  // namespace
}  // namespace sconce::test

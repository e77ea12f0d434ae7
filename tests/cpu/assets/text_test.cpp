#include "assets/text.hpp"

#include <gtest/gtest.h>

namespace sconce::test {
namespace {

TEST(Text, PrintableSpellsOutControlCodesAndIllFormedUtf8) {
  EXPECT_EQ(printable("a\u00e9\u20ac\U0001F525\U0010FFFF"), "a\u00e9\u20ac\U0001F525\U0010FFFF");
  EXPECT_EQ(printable(std::string("\0\n\x1b\x7f\xc2\x9b", 6)), R"(\x00\x0a\x1b\x7f\xc2\x9b)");
  EXPECT_EQ(printable("\xc0\xaf\xe0\x80\xaf"), R"(\xc0\xaf\xe0\x80\xaf)") << "overlong";
  EXPECT_EQ(printable("\xed\xa0\x80"), R"(\xed\xa0\x80)") << "a surrogate";
  EXPECT_EQ(printable("\xf4\x90\x80\x80"), R"(\xf4\x90\x80\x80)") << "beyond Unicode";
  EXPECT_EQ(printable("\xe2\x82"), R"(\xe2\x82)") << "cut off";
}

TEST(Text, StrayBytesAreReadAsLatin1) { EXPECT_EQ(repairUtf8("caf\xe9 \u20ac \xff"), "caf\u00e9 \u20ac \u00ff"); }

}  // namespace
}  // namespace sconce::test

#include "assets/shell_pattern.hpp"

#include <gtest/gtest.h>

#include <array>
#include <random>

#if !defined(_WIN32)
#include <fnmatch.h>
#endif

namespace sconce::test {
namespace {

TEST(ShellPattern, TakesWholeLettersInAnyCase) {
  EXPECT_TRUE(matchesShellPattern("Tür.001", "t?R.*"));
  EXPECT_TRUE(matchesShellPattern("Стена", "[а-я]ТЕН[!б]"));
  EXPECT_FALSE(matchesShellPattern("Tür", "T??r"));
  EXPECT_TRUE(matchesShellPattern("a[1", "A[1"));
  EXPECT_FALSE(matchesShellPattern(std::string(2000, 'a'), "*a*a*a*a*a*a*a*a*a*a*b"));
}

#if !defined(_WIN32)
TEST(ShellPattern, AgreesWithFnmatch) {
  constexpr std::array kParts{"a",    "B",    "1",    "-",    "]",     "*",    "*",    "?",
                              "\\*",  "[ab]", "[!a]", "[^1]", "[A-C]", "[]a]", "[a-]", "[[:digit:]*]",
                              "[\\]]"};
  std::mt19937 random(1);
  int matches = 0;
  for (int i = 0; i < 20000; ++i) {
    std::string pattern, name;
    for (auto count = random() % 5; count > 0; --count) pattern += kParts[random() % kParts.size()];
    for (auto count = random() % 5; count > 0; --count) name += "aAb1-]*"[random() % 7];
    const bool expected = fnmatch(pattern.c_str(), name.c_str(), FNM_CASEFOLD) == 0;
    ASSERT_EQ(matchesShellPattern(name, pattern), expected) << name << " " << pattern;
    matches += expected ? 1 : 0;
  }
  EXPECT_GT(matches, 1000);
}
#endif

}  // namespace
}  // namespace sconce::test

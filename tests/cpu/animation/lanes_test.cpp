// The vectors in standard C++, against the compiler's own.

#include "animation/lanes.hpp"

#include <gtest/gtest.h>

#include <limits>
#include <random>

#include "animation/float4.hpp"

namespace sconce::test {
namespace {

/// The bits of what each operation gives.
template <class Vector>
std::vector<std::array<std::int32_t, 4>> resultsOf(Vector a, Vector b) {
  std::vector<std::array<std::int32_t, 4>> results;
  const auto keep = [&](auto... values) {
    (results.push_back(std::bit_cast<std::array<std::int32_t, 4>>(values)), ...);
  };
  keep(a + b, a - b, a * b, a / b, -a, a * 0.3F, 2 / a, 1 - a, a + 1, Vector{}, Vector{a[2]});
  keep(a == b, a != b, (a < b), a <= b, (a > b), a >= b, a >= 1, a == 0, (a < b) & ~(a < 0), (a < b) | (b > 1),
       (a < b) & 7);
  keep(min4(a, b), max4(a, b), swizzle<3, 0, 0, 2>(a), shuffle<7, 0, 4, 3>(a, b));
  auto mask = a > 2;
  results.push_back({anyLane(mask), anyLane(mask & 0)});
  mask |= b < 0;
  a += b;
  a *= 3;
  a[1] = 5;
  keep(mask, a);
  return results;
}

TEST(StandardLanes, GiveTheBitsThatTheCompilersVectorsGive) {
  constexpr std::array kValues{0.F, -0.F, 1.F, -1.F, 0.1F, 3.F, -7.5F, 1e30F, std::numeric_limits<float>::denorm_min()};
  std::mt19937 random(1);
  const auto any = [&] { return kValues[random() % kValues.size()]; };
  for (int i = 0; i < 1000; ++i) {
    const lanes::Lanes<float> a{any(), any(), any(), any()}, b{any(), any(), any(), any()};
    ASSERT_EQ(resultsOf(a, b), resultsOf(std::bit_cast<Float4>(a), std::bit_cast<Float4>(b))) << i;
  }
}

}  // namespace
}  // namespace sconce::test

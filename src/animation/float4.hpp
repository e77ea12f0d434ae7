#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "animation/lanes.hpp"

// Four-wide vectors: GCC's and Clang's own, which they map to SSE or NEON, or else their twin in standard C++.

namespace sconce {

#if defined(__GNUC__) && !defined(SCONCE_STANDARD_LANES)

using Float4 = float __attribute__((vector_size(16)));
/// What comparing two Float4 gives: all bits set in each lane where it holds.
using Mask4 = std::int32_t __attribute__((vector_size(16)));

inline bool anyLane(Mask4 mask) {
#ifdef __SSE__
  return __builtin_ia32_movmskps(std::bit_cast<Float4>(mask)) != 0;
#else
  const auto halves = std::bit_cast<std::array<std::uint64_t, 2>>(mask);
  return (halves[0] | halves[1]) != 0;
#endif
}

/// The lanes of `a` are 0 to 3, and those of `b` 4 to 7.
template <int X, int Y, int Z, int W>
Float4 shuffle(Float4 a, Float4 b) {
  return __builtin_shufflevector(a, b, X, Y, Z, W);
}

template <int X, int Y, int Z, int W>
Float4 swizzle(Float4 v) {
  // SSE2 shuffles integers without a copy.
  const auto bits = std::bit_cast<Mask4>(v);
  return std::bit_cast<Float4>(Mask4(__builtin_shufflevector(bits, bits, X, Y, Z, W)));
}

inline Float4 min4(Float4 a, Float4 b) { return a < b ? a : b; }
inline Float4 max4(Float4 a, Float4 b) { return a > b ? a : b; }

#else

using Float4 = lanes::Lanes<float>;
using Mask4 = lanes::Mask;
using lanes::anyLane, lanes::max4, lanes::min4, lanes::shuffle, lanes::swizzle;

#endif

inline Float4 choose(Mask4 where, Float4 yes, Float4 no) {
  return std::bit_cast<Float4>((where & std::bit_cast<Mask4>(yes)) | (~where & std::bit_cast<Mask4>(no)));
}

}  // namespace sconce

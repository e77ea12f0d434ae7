#pragma once

#include <cstddef>
#include <cstdint>

// The twin in standard C++ of GCC's vector extension, for MSVC. Each operator works lane by lane, and a number stands
// for itself in every lane.

namespace sconce::lanes {

template <class T>
struct alignas(16) Lanes {
  using Lane = T;

  constexpr T& operator[](std::size_t i) { return lane[i]; }
  constexpr T operator[](std::size_t i) const { return lane[i]; }

  T lane[4];
};

/// All bits are set in each lane where a comparison holds.
using Mask = Lanes<std::int32_t>;

// NOLINTBEGIN(bugprone-macro-parentheses)
#define SCONCE_LANEWISE(Result, op, sign)                                                    \
  template <class T>                                                                         \
  constexpr Result operator op(Lanes<T> a, Lanes<T> b) {                                     \
    return {sign(a[0] op b[0]), sign(a[1] op b[1]), sign(a[2] op b[2]), sign(a[3] op b[3])}; \
  }                                                                                          \
  template <class T>                                                                         \
  constexpr Result operator op(Lanes<T> a, typename Lanes<T>::Lane b) {                      \
    return a op Lanes<T>{b, b, b, b};                                                        \
  }                                                                                          \
  template <class T>                                                                         \
  constexpr Result operator op(typename Lanes<T>::Lane a, Lanes<T> b) {                      \
    return Lanes<T>{a, a, a, a} op b;                                                        \
  }

#define SCONCE_ARITHMETIC(op, assign)                         \
  SCONCE_LANEWISE(Lanes<T>, op, +)                            \
  template <class T, class Other>                             \
  constexpr Lanes<T>& operator assign(Lanes<T>& a, Other b) { \
    return a = a op b;                                        \
  }

#define SCONCE_COMPARISON(op) SCONCE_LANEWISE(Mask, op, -static_cast<std::int32_t>)
// NOLINTEND(bugprone-macro-parentheses)

SCONCE_ARITHMETIC(+, +=)
SCONCE_ARITHMETIC(-, -=)
SCONCE_ARITHMETIC(*, *=)
SCONCE_ARITHMETIC(/, /=)
SCONCE_ARITHMETIC(&, &=)
SCONCE_ARITHMETIC(|, |=)
SCONCE_COMPARISON(==)
SCONCE_COMPARISON(!=)
SCONCE_COMPARISON(<)
SCONCE_COMPARISON(<=)
SCONCE_COMPARISON(>)
SCONCE_COMPARISON(>=)

#undef SCONCE_COMPARISON
#undef SCONCE_ARITHMETIC
#undef SCONCE_LANEWISE

constexpr Lanes<float> operator-(Lanes<float> v) { return {-v[0], -v[1], -v[2], -v[3]}; }
constexpr Mask operator~(Mask m) { return {~m[0], ~m[1], ~m[2], ~m[3]}; }

constexpr bool anyLane(Mask mask) { return (mask[0] | mask[1] | mask[2] | mask[3]) != 0; }

template <int X, int Y, int Z, int W>
constexpr Lanes<float> shuffle(Lanes<float> a, Lanes<float> b) {
  const auto at = [&](int i) { return (i < 4 ? a : b)[i % 4]; };
  return {at(X), at(Y), at(Z), at(W)};
}

template <int X, int Y, int Z, int W>
constexpr Lanes<float> swizzle(Lanes<float> v) {
  return {v[X], v[Y], v[Z], v[W]};
}

constexpr Lanes<float> min4(Lanes<float> a, Lanes<float> b) {
  for (std::size_t i = 0; i < 4; ++i) a[i] = a[i] < b[i] ? a[i] : b[i];
  return a;
}

constexpr Lanes<float> max4(Lanes<float> a, Lanes<float> b) {
  for (std::size_t i = 0; i < 4; ++i) a[i] = a[i] > b[i] ? a[i] : b[i];
  return a;
}

}  // namespace sconce::lanes

#pragma once

#include "animation/pose_math.hpp"

namespace sconce {

/// Spherical interpolation by the short way, within 1e-4 radians, for one t from 0 to 1 and many pairs of rotations.
/// sin(t a) / sin(a) is a power series in cos(a) - 1, whose coefficients depend on t alone. Four terms are enough for
/// a narrow arc, and wide ones are halved.
class Slerp {
 public:
  explicit Slerp(float t) : t_(t) {
    const Float4 shares{1 - t, t, 0, 0}, squares = shares * shares;
    // In powers of the squared chord, which is -2 (cos(a) - 1).
    first_ = shares * (1 - squares) * (1.0F / 6);
    second_ = first_ * (4 - squares) * (1.0F / 20);
    third_ = second_ * (9 - squares) * (1.0F / 42);
    fourth_ = third_ * (16 - squares) * (1.0F / 72);
  }

  [[gnu::always_inline]] Float4 operator()(Float4 from, Float4 to) const {
    return dot4(to - from, to - from)[0] > kWidestChord ? overWideArc(from, to, t_) : overNarrowArc(from, to);
  }

 private:
  /// Squared. Half of the widest arc, that of a half turn, has 0.586.
  static constexpr float kWidestChord = 0.6F;

  [[nodiscard, gnu::always_inline]] Float4 overNarrowArc(Float4 from, Float4 to) const {
    const Float4 step = to - from, chord = dot4(step, step);
    const Float4 extra = chord * (first_ + chord * (second_ + chord * (third_ + chord * fourth_)));
    // Equal ends give that very rotation, or a held pose would tremble and redraw its shadows.
    return from + step * t_ + from * spread<0>(extra) + to * spread<1>(extra);
  }
  /// Also for ends of opposite sign.
  [[gnu::cold]] static Float4 overWideArc(Float4 from, Float4 to, float t);

  float t_;
  Float4 first_, second_, third_, fourth_;
};

}  // namespace sconce

#pragma once

#include "animation/joint_block.hpp"

namespace sconce {

/// Spherical interpolation along the shortest arc, within 1e-4 radians, for many blocks of rotations. Each lane has its
/// t, from 0 to 1. sin(t a) / sin(a) is a power series in cos(a) - 1, whose coefficients depend on t alone. Four terms
/// are enough for a narrow arc, and wide ones are halved.
class Slerp {
 public:
  explicit Slerp(Float4 t) : t_(t), ofEnd_(t), ofBoth_(1 - t) {
    ofBoth_.first += ofEnd_.first;
    ofBoth_.second += ofEnd_.second;
    ofBoth_.third += ofEnd_.third;
    ofBoth_.fourth += ofEnd_.fourth;
  }

  /// `result` may be either end. Returning it instead would send every result through the stack.
  [[gnu::always_inline]] void operator()(const RotationBlock& from, const RotationBlock& to,
                                         RotationBlock& result) const {
    const RotationBlock step = to - from;
    if (anyLane(dot4(step, step) > kMaxChordSquared)) [[unlikely]] {
      return overWideArc(from, to, result);
    }
    result = overNarrowArc(from, to);
  }

 private:
  /// The widest arc is that of a rotation by 180 degrees, and half of it has a squared chord of 0.586.
  static constexpr float kMaxChordSquared = 0.6F;

  /// sin(t a) / sin(a) - t, in powers of the squared chord, which is -2 (cos(a) - 1).
  struct Series {
    explicit Series(Float4 t)
        : first(t * (1 - t * t) * (1.0F / 6)),
          second(first * (4 - t * t) * (1.0F / 20)),
          third(second * (9 - t * t) * (1.0F / 42)),
          fourth(third * (16 - t * t) * (1.0F / 72)) {}

    [[nodiscard]] Float4 at(Float4 chord) const {
      return chord * (first + chord * second) + chord * chord * chord * (third + chord * fourth);
    }

    Float4 first, second, third, fourth;
  };

  [[nodiscard, gnu::always_inline]] RotationBlock overNarrowArc(const RotationBlock& from,
                                                                const RotationBlock& to) const {
    const RotationBlock step = to - from;
    const Float4 chord = dot4(step, step);
    // Equal ends must give exactly that rotation, or a still pose would jitter and redraw its shadows.
    return from * (1 + ofBoth_.at(chord)) + step * (t_ + ofEnd_.at(chord));
  }
  /// Also for ends of opposite sign.
  [[gnu::noinline]] void overWideArc(const RotationBlock& from, const RotationBlock& end, RotationBlock& result) const;

  Float4 t_;
  Series ofEnd_, ofBoth_;
};

}  // namespace sconce

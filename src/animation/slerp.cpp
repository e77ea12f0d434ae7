#include "animation/slerp.hpp"

namespace sconce {

void Slerp::overWideArc(const RotationBlock& from, const RotationBlock& end, RotationBlock& result) const {
  const RotationBlock to = end * choose(dot4(from, end) < 0, splat(-1), splat(1));
  const Mask4 wide = dot4(to - from, to - from) > kMaxChordSquared, late = t_ >= 0.5F;
  if (!anyLane(wide)) {
    result = overNarrowArc(from, to);
    return;
  }
  const RotationBlock middle = unitRotation(from + to);
  const Slerp half(choose(wide, choose(late, 2 * t_ - 1, 2 * t_), t_));
  result = half.overNarrowArc(choose(wide & late, middle, from), choose(wide & ~late, middle, to));
}

}  // namespace sconce

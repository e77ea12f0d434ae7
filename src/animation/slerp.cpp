#include "animation/slerp.hpp"

namespace sconce {

Float4 Slerp::overWideArc(Float4 from, Float4 to, float t) {
  if (dot4(from, to)[0] < 0) to = -to;
  if (dot4(to - from, to - from)[0] <= kWidestChord) return Slerp(t).overNarrowArc(from, to);
  const Float4 middle = unitRotation(from + to);
  return t < 0.5F ? Slerp(2 * t).overNarrowArc(from, middle) : Slerp(2 * t - 1).overNarrowArc(middle, to);
}

}  // namespace sconce

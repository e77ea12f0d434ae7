#version 460
// variants: PERMUTATION=0 PERMUTATION=1 PERMUTATION=2
#include "render/geometry/surface_fragment.glsl"

layout(location = 0) out uvec4 texel;
#if PERMUTATION >= 2
layout(location = 1) out uvec2 extras;
#endif

void main() {
  PackedSurface surface = packSurface();
  texel = surface.texel;
#if PERMUTATION >= 2
  extras = surface.extras;
#endif
}

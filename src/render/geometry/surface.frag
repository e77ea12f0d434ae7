#version 460
// variants: TIER=0 TIER=1 TIER=2
#include "render/geometry/surface_fragment.glsl"

layout(location = 0) out uvec4 texel;
#if TIER >= 2
layout(location = 1) out uvec2 extras;
#endif

void main() {
  PackedSurface surface = packSurface();
  texel = surface.texel;
#if TIER >= 2
  extras = surface.extras;
#endif
}

#version 460
// variants: PERMUTATION=0 PERMUTATION=1 PERMUTATION=2
// samples textures
#include "render/geometry/surface_fragment.glsl"
#include "render/passes/gbuffer/gbuffer.glsl"

layout(location = 0) out uvec4 targetA;
#if PERMUTATION >= 2
layout(location = 1) out uvec2 targetB;
#endif

void main() {
  SurfaceFragment fragment;
  if (!evaluateSurface(fragment)) discard;
  targetA = packGBufferA(fragment.sampled, fragment.normal, fragment.faceNormal, fragment.bulge, vInstance);
#if PERMUTATION >= 2
  targetB = packGBufferB(fragment.sampled, fragment.motion);
#endif
}

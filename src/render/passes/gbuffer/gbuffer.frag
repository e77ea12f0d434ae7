#version 460
// samples textures
#include "render/geometry/surface_fragment.glsl"
#include "render/passes/gbuffer/gbuffer.glsl"

layout(location = 0) out uvec4 targetA;
layout(location = 1) out uvec2 targetB;

void main() {
  SurfaceFragment fragment;
  if (!evaluateSurface(fragment)) discard;
  targetA = packGBufferA(fragment.sampled, fragment.normal, fragment.faceNormal, fragment.bulge, vInstance);
  targetB = packGBufferB(fragment.sampled, fragment.motion);
}

#version 460
// variants: MASKED=0 MASKED=1
// samples textures
// Leaves the triangle's number in G-buffer B, for resolve.comp.
#include "render/material/mask.glsl"
#include "render/passes/gbuffer/raster/raster_types.h"

layout(location = 0) flat in uvec2 vTriangle;
#if MASKED
layout(location = 1) in vec3 vMask;
#endif
layout(location = 0) out uvec2 targetB;

void main() {
#if MASKED
  if (!maskCovers(vTriangle.y, vMask.xy, dFdx(vMask.xy), dFdy(vMask.xy), vMask.z, gl_FragCoord.xyz)) discard;
#endif
  targetB = uvec2(vTriangle.x, kUnresolved);
}

#version 460
// samples textures
// Shades tiles anew, with filters and rays on the spot: those that shade.comp has queued or, as the slow twin, all.
#include "render/passes/deferred/queues.glsl"

layout(local_size_x = kTileSize * kTileSize) in;
READS(kBindingDeferredWork, DeferredWork queues);
READS(kBindingTileBits, uint tileBits[]);
READS(kBindingSlowTiles, uint slowTiles[]);

#include "render/passes/deferred/shade_pixel.glsl"
#include "render/shading/trace_shadow.glsl"

vec3 settle(uint slot, ViewLight light, LightSample incident, ShadingPoint point, ShadowVerdict verdict, vec3 radiance, bool sun) {
  return radiance * traceShadow(light, incident, point, verdict, sun);
}

void main() {
  if (inOtherSlice()) return;
  bool queued = kLighting != kLightingReference;
  if (queued && queuedGroup() >= queues.slowTiles.count) return;
  shadePixel(queued ? tileOfNumber(slowTiles[queuedGroup()]) : gl_WorkGroupID.xy, gl_LocalInvocationIndex);
}

#version 460
// samples textures
// Shades each pixel with the lights that the pages are sure of, and queues the rest for rays. A tile that needs a
// filter, or finds the queue full, is left to shade_slowly.comp.
#include "render/passes/deferred/queues.glsl"

layout(local_size_x = kTileSize * kTileSize / kShadingGroupsPerTile) in;
WRITES(kBindingDeferredWork, DeferredWork queues);
WRITES(kBindingTileBits, uint tileBits[]);
WRITES(kBindingShadowRays, QueuedShadowRay shadowRays[]);
WRITES(kBindingSlowTiles, uint slowTiles[]);

#include "render/passes/deferred/shade_pixel.glsl"

uint lastRay = kNone;
bool slow = false;

vec3 settle(uint slot, ViewLight light, LightSample incident, ShadingPoint point, ShadowVerdict verdict, vec3 radiance, bool sun) {
  slow = slow || verdict.nearEffect;
  if (slow) return vec3(0);
  uint place;
  ENQUEUE(queues.shadowRays, kRayGroupSize, place);
  slow = place >= shadowRays.length();
  if (slow) return vec3(0);
  shadowRays[place] = QueuedShadowRay(pixel.x | (pixel.y << 16), slot | packReach(verdict.reach, point.footprint), packRadiance(radiance), lastRay);
  lastRay = place;
  return vec3(0);
}

void main() {
  if (inOtherSlice()) return;
  uvec2 tile = uvec2(gl_WorkGroupID.x / kShadingGroupsPerTile, gl_WorkGroupID.y);
  shadePixel(tile, gl_GlobalInvocationID.x % (kTileSize * kTileSize));
  if (lastRay != kNone) shadowRays[lastRay].light |= kLastRayOfPixel;
  if (slow && atomicExchange(tileBits[firstTileWord + kSlowTileWord], 1) == 0) {
    uint place;
    ENQUEUE(queues.slowTiles, 1, place);
    slowTiles[place] = numberOfTile(tile);
  }
}

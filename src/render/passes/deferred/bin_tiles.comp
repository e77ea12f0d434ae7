#version 460
// Bins the lights of the opaque surfaces, marks their shadow pages, and queues each tile's lights for witness rays.
#include "render/passes/deferred/faint_regions.glsl"
#include "render/passes/deferred/queues.glsl"
#include "render/shading/bin_tile.glsl"

WRITES(kBindingDeferredWork, DeferredWork queues);
WRITES(kBindingTileLights, uint queuedLights[]);
WRITES(kBindingTileBits, uint tileBits[]);

ShadingPoint point;
bool covered;

void tryOwnPoints(LightList parent, uint first, uint round) {
  if (covered) tryCandidates(parent, first, round, point);
}

// A list that has overflowed falls back on its parent, and none of its lights gets a witness ray.
void queueWitnesses(uvec2 tile, DepthSpan span) {
  uint thread = gl_LocalInvocationIndex, firstWord = numberOfTile(tile) * kTileBitWords;
  if (thread < kTileBitWords) tileBits[firstWord + thread] = thread < kTileSpanWord ? 0 : floatBitsToUint(thread == kTileSpanWord ? span.near : span.far);
  uint lamps = listed < kTileListWords ? listed : 0, suns = kHasSuns && span.slices != 0 ? min(frame.sunCount, 32) : 0;
  if (thread >= lamps + suns) return;
  uint place;
  ENQUEUE(queues.tileLights, kRayGroupSize, place);
  if (place < queuedLights.length()) queuedLights[place] = 32 * firstWord + (thread < suns ? 32 * kSunWitnessWord + thread : thread - suns);
}

void main() {
  if (inOtherSlice()) return;
  uvec2 tile = gl_WorkGroupID.xy;
  ivec2 pixel = ivec2(tile * kTileSize + spreadOrder(gl_LocalInvocationIndex));
  float depth = depthAt(pixel);
  covered = depth > 0.0;
  Receiver receiver = unpackReceiver(pixel, depth, texelFetch(gbufferA, min(pixel, ivec2(frame.size) - 1), 0));
  if (covered) {
    point = shadingPointAt(pixel, receiver);
    trySuns(point);
  }

  DepthSpan span = measureSpan(covered ? receiver.distance : 1.0, covered ? receiver.distance : 0.0);
  binTile(tile, push.binned != 0 ? regionLights(tile) : allLights(), span, minFaintBelow(ivec2(tile / (kRegionSize / kTileSize))));
  if (kHasShadows) queueWitnesses(tile, span);
}

#version 460
// Lists the pixels that trace a reflection, and their tiles.
#include "render/common/queue.glsl"
#include "render/passes/gi/reflection_sample.glsl"

layout(local_size_x = kTileSize * kTileSize) in;
PUSH(ReflectionPush);
WRITES(kBindingReflectionWork, ReflectionWork work);
WRITES(kBindingReflectionQueue, uint queued[]);

shared uint glossyQuads[kTileSize * kTileSize / 4], rayCounts[2], firstRays[2];

// That of the lobe which gets a ray, or 1.
float tracedRoughnessAt(ivec2 pixel, out bool mirror) {
  mirror = false;
  float depth = depthAt(pixel);
  if (depth == 0.0) return 1.0;
  SurfacePoint surface = surfaceAt(pixel);
  if (surface.unlit || (tracedShareAt(surface.roughness) == 0.0 && !hasLayers(surface))) return 1.0;
  TracedLobe traced = tracedLobeAt(pixel, receiverAt(pixel, depth));
  mirror = traced.mirror;
  return traced.weight != vec3(0) ? traced.lobe.roughness : 1.0;
}

void main() {
  uint thread = gl_LocalInvocationIndex;
  if (thread < glossyQuads.length()) glossyQuads[thread] = 0;
  if (thread < 2) rayCounts[thread] = 0;
  barrier();
  uvec2 inTile = compactOrder(thread);
  ivec2 pixel = ivec2(gl_WorkGroupID.xy * kTileSize + inTile);
  bool mirror;
  float roughness = tracedRoughnessAt(pixel, mirror);

  // The glossy pixels of each 2 x 2 take turns.
  uint quad = inTile.y / 2 * (kTileSize / 2) + inTile.x / 2, turn = 1 + (inTile.x % 2 * 2 + (inTile.x + inTile.y) % 2 + push.round) % 4;
  bool sharp = roughness < kSharpRoughness, glossy = !sharp && roughness < 1.0;
  if (glossy) atomicMax(glossyQuads[quad], turn);
  barrier();
  bool traces = sharp || (glossy && glossyQuads[quad] == turn);
  bool queues = glossy || (!mirror && push.queuesSharp != 0);
  uint place = traces ? atomicAdd(rayCounts[uint(queues)], 1) : 0;
  barrier();
  if (thread < 2 && rayCounts[thread] > 0) {
    firstRays[thread] = atomicAdd(work.pixels[thread].count, rayCounts[thread]);
    atomicMax(work.pixels[thread].groups[1], (firstRays[thread] + rayCounts[thread] - 1) / (kRayGroupSize * kQueueColumns) + 1);
  }
  if (thread == 0 && rayCounts[0] + rayCounts[1] > 0) {
    uint tile;
    ENQUEUE(work.tiles, 1, tile);
    queued[tile] = gl_WorkGroupID.x | (gl_WorkGroupID.y << 16);
  }
  barrier();
  if (traces) queued[placeOfQueuedPixel(firstRays[uint(queues)] + place, queues)] = packReflectingPixel(pixel, sharp);
}

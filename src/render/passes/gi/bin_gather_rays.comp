#version 460
// Ray binning: a counting sort of each block of the gather's rays by direction, so that threads which run together
// visit the same nodes of the BVH.
#include "render/common/sobol.glsl"
#include "render/gi/ray_queue_types.h"
#include "render/passes/gi/gather_texel.glsl"

const uint kBinsPerSide = 16, kBins = kBinsPerSide * kBinsPerSide, kTexelsPerThread = kBinnedColumns * kBinnedRows / kBins;

layout(local_size_x = kBins) in;
PUSH(GatherPush);
layout(binding = kBindingGatherRays) uniform usampler2D rays;
WRITES(kBindingRayOrder, uint orderedCount; uint order[]);

shared uint counts[kBins], starts[kBins], rowCounts[kBinsPerSide], firstOfBlock;

// In Morton order on the octahedral map, so that bins which follow each other are neighbours.
uint binOf(vec3 direction) {
  uvec2 cell = min(uvec2((0.5 * toOctahedron(direction) + 0.5) * kBinsPerSide), kBinsPerSide - 1);
  return mortonOf(cell);
}

void main() {
  uint thread = gl_LocalInvocationIndex;
  counts[thread] = 0;
  if (thread < kBinsPerSide) rowCounts[thread] = 0;
  barrier();
  uvec2 entries[kTexelsPerThread];  // A ray's place; its rank in its bin, times kBins, plus the bin.
  [[unroll]] for (uint i = 0; i < kTexelsPerThread; ++i) {
    uint number = i * kBins + thread;
    ivec2 texel = ivec2(gl_WorkGroupID.xy * uvec2(kBinnedColumns, kBinnedRows) + uvec2(number % kBinnedColumns, number / kBinnedColumns));
    entries[i] = uvec2(kNone);
    if (any(greaterThanEqual(texel, gatherSize(push.shift)))) continue;
    AimedRay ray = unpackAimedRay(texelFetch(rays, texel, 0));
    uint bin = binOf(ray.direction);
    if (ray.place != kNone) entries[i] = uvec2(ray.place, atomicAdd(counts[bin], 1) * kBins + bin);
  }
  barrier();
  atomicAdd(rowCounts[thread / kBinsPerSide], counts[thread]);
  barrier();
  uint start = 0;
  for (uint i = 0; i < kBinsPerSide; ++i) {
    start += (i < thread / kBinsPerSide ? rowCounts[i] : 0) + (i < thread % kBinsPerSide ? counts[thread - thread % kBinsPerSide + i] : 0);
  }
  starts[thread] = start;
  if (thread == kBins - 1) firstOfBlock = atomicAdd(orderedCount, start + counts[thread]);
  barrier();
  [[unroll]] for (uint i = 0; i < kTexelsPerThread; ++i) {
    if (entries[i].x != kNone) order[firstOfBlock + starts[entries[i].y % kBins] + entries[i].y / kBins] = entries[i].x;
  }
}

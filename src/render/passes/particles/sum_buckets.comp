#version 460
// Turns the lengths of the depth buckets into their starts, and chooses the finest probes that fit.
#include "render/passes/particles/particle_types.h"

const uint kThreads = 32, kRun = kDepthBuckets / kThreads;
layout(local_size_x = kThreads) in;
WRITES(kBindingSpriteWork, SpriteWork work);
WRITES(kBindingCounters, Counters counters);

shared uint runLengths[kThreads];

void main() {
  uint thread = gl_LocalInvocationIndex, lengths[kRun], start = 0, total = 0;
  [[unroll]] for (uint i = 0; i < kRun; ++i) total += lengths[i] = work.buckets[thread * kRun + i];
  runLengths[thread] = total;
  barrier();
  for (uint i = 0; i < thread; ++i) start += runLengths[i];
  [[unroll]] for (uint i = 0; i < kRun; ++i) {
    work.buckets[thread * kRun + i] = start;
    start += lengths[i];
  }
  if (thread + 1 < kThreads) return;
  work.buckets[kDepthBuckets] = start;
  uint level = 0;
  while (level < kProbeLevels && work.probeDemand[level] > kMaxProbes) ++level;
  counters.particleCoarseness = work.coarseness = level;
  counters.particlesDrawn = start;
  work.spriteGroups = uvec3((start + kParticleGroupSize - 1) / kParticleGroupSize, 1, 1);
  work.probeGroups = uvec3(((level < kProbeLevels ? work.probeDemand[level] : start) + kProbesPerGroup - 1) / kProbesPerGroup, 1, 1);
}

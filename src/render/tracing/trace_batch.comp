#version 460
// samples textures
// A thread for each of a list of rays.
#include "render/tracing/trace.glsl"

layout(local_size_x = kRayBatchGroupSize) in;
layout(constant_id = 1) const bool kVisibilityAlone = false;
PUSH(RayBatchPush);
READS(kBindingBatchRays, TracedRay rays[]);
WRITES(kBindingBatchHits, TracedHit hits[]);

void main() {
  uint index = (gl_WorkGroupID.y * kRayBatchColumns + gl_WorkGroupID.x) * kRayBatchGroupSize + gl_LocalInvocationIndex;
  if (index >= push.count) return;
  if (kVisibilityAlone) {
    hits[index].instance = traceVisibility(rays[index], push.kinds) ? kNone : 0;
  } else {
    hits[index] = traceRay(rays[index], push.kinds);
  }
}

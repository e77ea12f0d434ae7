#version 460
// Numbers the triangles that each batch has gained since the last phase.
#extension GL_EXT_shader_atomic_int64 : require
#extension GL_EXT_shader_explicit_arithmetic_types_int64 : require
#include "render/geometry/take_queued.glsl"
#include "render/passes/gbuffer/raster/raster_types.h"

layout(local_size_x = 256) in;
PUSH(RasterPush);
WRITES(kBindingRasterWork, uint64_t totals; RasterPhase phases[]);  // A RasterWork.
WRITES(kBindingTriangleRuns, TriangleRun runs[]);

const uint kMaxGroups = 65535;

void main() {
  uint batch = gl_GlobalInvocationID.x;
  QueuedInstances queued;
  if (batch >= push.batchCount || !takeQueued(batch, 0, push.endGroup, queued)) return;
  uint each = batches[batch].triangleCount, added = queued.count * each;
  atomicAdd(counters.trianglesDrawnInCompute, added);
  uvec2 before = unpack32(atomicAdd(totals, pack64(uvec2(added, 1))));
  runs[before.y] = TriangleRun(before.x, queued.listStart, batch, each);
  uint groups = (before.x + added - phases[push.phase].firstTriangle + 255) / 256;
  atomicMax(phases[push.phase].groups[0], min(groups, kMaxGroups));
  phases[push.phase].groups[1] = phases[push.phase].groups[2] = 1;
  for (uint later = push.phase + 1; later < kMaxOpaquePhases; ++later) atomicMax(phases[later].firstTriangle, before.x + added);
}

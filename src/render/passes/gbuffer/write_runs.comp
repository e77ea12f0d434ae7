#version 460
// Numbers the triangles that each batch has gained since the last phase.
#extension GL_EXT_shader_atomic_int64 : require
#extension GL_EXT_shader_explicit_arithmetic_types_int64 : require
#include "render/geometry/take_queued.glsl"
#include "render/passes/gbuffer/raster_types.h"

layout(local_size_x = 256) in;
layout(push_constant) uniform Push {
  uint batchCount;
  uint endGroup;
  uint phase;
};
WRITES(kSlotRasterWork, uint64_t totals; RasterPhase phases[]);  // A RasterWork.
WRITES(kSlotTriangleRuns, TriangleRun runs[]);

const uint kMaxGroups = 65535;

void main() {
  uint batch = gl_GlobalInvocationID.x;
  QueuedInstances queued;
  if (batch >= batchCount || !takeQueued(batch, 0, endGroup, queued)) return;
  uint each = batches[batch].triangleCount, added = queued.count * each;
  uvec2 before = unpack32(atomicAdd(totals, pack64(uvec2(added, 1))));
  runs[before.y] = TriangleRun(before.x, queued.listStart, batch, each);
  uint groups = (before.x + added - phases[phase].firstTriangle + 255) / 256;
  atomicMax(phases[phase].groups[0], min(groups, kMaxGroups));
  phases[phase].groups[1] = phases[phase].groups[2] = 1;
  for (uint later = phase + 1; later < kMaxOpaquePhases; ++later) atomicMax(phases[later].firstTriangle, before.x + added);
}

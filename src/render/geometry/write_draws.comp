#version 460
// Turns what each batch has gained since the last phase into one indirect draw of its group.
#include "render/shared/scene.glsl"
#include "render/shared/view_types.h"

struct DrawCommand {
  uint indexCount, instanceCount, firstIndex, vertexOffset, firstInstance;
};

layout(local_size_x = 64) in;
layout(push_constant) uniform Push {
  uint batchCount;
  uint firstGroup, endGroup;
  uint firstCounter;  // Each phase has a counter for each group.
};
WRITES(kSlotBatchCounts, uvec2 batchCounts[]);
WRITES(kSlotLocal0, DrawCommand commands[]);
WRITES(kSlotLocal1, uint commandCounts[]);
WRITES(kSlotCounters, Counters counters);

void main() {
  uint index = gl_GlobalInvocationID.x;
  if (index >= batchCount) return;
  uvec2 counts = batchCounts[index];
  GpuBatch batch = batches[index];
  if (counts.x == counts.y || batch.group < firstGroup || batch.group >= endGroup) return;
  batchCounts[index].y = counts.x;

  uint added = counts.x - counts.y;
  uint command = batch.firstCommand + atomicAdd(commandCounts[firstCounter + batch.group], 1);
  commands[command] = DrawCommand(batch.indexCount, added, batch.firstIndex, 0, batch.listStart + counts.y);
  atomicAdd(counters.instancesDrawn, added);
  atomicAdd(counters.trianglesDrawn, added * batch.triangleCount);
}

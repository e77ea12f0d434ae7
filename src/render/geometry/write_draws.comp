#version 460
// Turns what each batch has gained since the last phase into one indirect draw of its group.
#include "render/geometry/take_queued.glsl"

struct DrawCommand {
  uint indexCount, instanceCount, firstIndex, vertexOffset, firstInstance;
};

layout(local_size_x = 256) in;
layout(push_constant) uniform Push {
  uint batchCount;
  uint firstGroup, endGroup;
  uint firstCounter;  // Each phase has a counter for each group.
};
WRITES(kSlotLocal0, DrawCommand commands[]);
WRITES(kSlotLocal1, uint commandCounts[]);

void main() {
  uint index = gl_GlobalInvocationID.x;
  QueuedInstances queued;
  if (index >= batchCount || !takeQueued(index, firstGroup, endGroup, queued)) return;
  GpuBatch batch = batches[index];
  uint command = batch.firstCommand + atomicAdd(commandCounts[firstCounter + batch.group], 1);
  commands[command] = DrawCommand(batch.indexCount, queued.count, batch.firstIndex, 0, queued.listStart);
}

#version 460
// Turns what each batch has gained since the last phase into one indirect draw of its group.
#include "render/geometry/take_queued.glsl"

struct DrawCommand {
  uint indexCount, instanceCount, firstIndex, vertexOffset, firstInstance;
};

layout(local_size_x = 256) in;
PUSH(WriteDrawsPush);
WRITES(kBindingDrawCommands, DrawCommand commands[]);
WRITES(kBindingDrawCounts, uint commandCounts[]);

void main() {
  uint index = gl_GlobalInvocationID.x < push.batchCount ? batches[gl_GlobalInvocationID.x].drawnHere : kNone;
  QueuedInstances queued;
  if (index == kNone || !takeQueued(index, push.firstGroup, push.endGroup, queued)) return;
  GpuBatch batch = batches[index];
  uint command = batch.firstCommand + atomicAdd(commandCounts[push.firstCounter + batch.group], 1);
  commands[command] = DrawCommand(batch.indexCount, queued.count, batch.firstIndex, 0, queued.listStart);
}

#version 460
// Turns what each batch has gained since the last phase into one indirect draw of its group.
#include "render/geometry/geometry_types.h"
#include "render/gpu_scene/scene.glsl"

struct DrawCommand {
  uint indexCount, instanceCount, firstIndex, vertexOffset, firstInstance;
};

layout(local_size_x = 256) in;
PUSH(WriteDrawsPush);
WRITES(kBindingBatchCounts, uvec2 batchCounts[]);
WRITES(kBindingCounters, Counters counters);
WRITES(kBindingDrawCommands, DrawCommand commands[]);
WRITES(kBindingDrawCounts, uint commandCounts[]);

void main() {
  uint index = gl_GlobalInvocationID.x < push.batchCount ? batches[gl_GlobalInvocationID.x].drawnHere : kNone;
  if (index == kNone) return;
  GpuBatch batch = batches[index];
  uint queued = batchCounts[index].x, drawn = batchCounts[index].y;
  if (queued == drawn || batch.group < push.firstGroup || batch.group >= push.endGroup) return;
  batchCounts[index].y = queued;
  atomicAdd(counters.trianglesDrawn, (queued - drawn) * batch.triangleCount);
  uint command = batch.firstCommand + atomicAdd(commandCounts[push.firstCounter + batch.group], 1);
  commands[command] = DrawCommand(batch.indexCount, queued - drawn, batch.firstIndex, 0, batch.listStart + drawn);
}

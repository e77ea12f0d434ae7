// Puts a visible instance in its batch's part of the draw list, once a frame.
#include "render/geometry/instance_list.glsl"
#include "render/common/culling.glsl"
#include "render/gpu_scene/scene.glsl"

WRITES(kSlotDrawList, uint drawList[]);
WRITES(kSlotBatchCounts, uvec2 batchCounts[]);  // Queued, and of those drawn.
WRITES(kSlotDrawnIn, uint drawnInFrame[]);
WRITES(kSlotDrawn, INSTANCE_LIST(drawn));

void queueIfVisible(uint instance, uint culling) {
  if ((instances[instance].flags & kInstanceDrawn) == 0 || drawnInFrame[instance] == frame.number) return;
  if (!visible(instances[instance].center, instances[instance].halfSize, culling)) return;
  drawnInFrame[instance] = frame.number;
  uint batch = instances[instance].batch;
  drawList[batches[batch].listStart + atomicAdd(batchCounts[batch].x, 1)] = instance;
  APPEND_TO_LIST(drawn, instance)
}

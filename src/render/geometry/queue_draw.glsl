// Puts a visible instance in its batch's part of the draw list, once a frame.
#include "render/geometry/geometry_types.h"
#include "render/geometry/instance_list.glsl"
#include "render/common/culling.glsl"
#include "render/gpu_scene/scene.glsl"

WRITES(kBindingDrawList, uint drawList[]);
WRITES(kBindingBatchCounts, uvec2 batchCounts[]);  // Queued, and of those drawn.
WRITES(kBindingQueuedIn, uint drawnInFrame[]);
WRITES(kBindingQueued, INSTANCE_LIST(drawn));

void queueIfVisible(uint instance, uint culling) {
  if ((instances[instance].flags & kInstanceDrawn) == 0 || drawnInFrame[instance] == frame.number) return;
  if (!visible(instances[instance].center, instances[instance].halfSize, culling)) return;
  drawnInFrame[instance] = frame.number;
  uint batch = instances[instance].batch;
  drawList[batches[batch].listStart + atomicAdd(batchCounts[batch].x, 1)] = instance;
  APPEND_TO_LIST(drawn, instance)
}

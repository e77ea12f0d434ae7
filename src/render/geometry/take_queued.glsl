// Takes what culling has added to a batch since it was last drawn.
#include "render/gpu_scene/scene.glsl"
#include "render/geometry/geometry_types.h"

WRITES(kBindingBatchCounts, uvec2 batchCounts[]);
WRITES(kBindingCounters, Counters counters);

struct QueuedInstances {
  uint listStart, count;
};

// Returns false if there is nothing, or the batch is not in these groups.
bool takeQueued(uint batch, uint firstGroup, uint endGroup, out QueuedInstances queued) {
  uvec2 counts = batchCounts[batch];
  uint group = batches[batch].group;
  if (counts.x == counts.y || group < firstGroup || group >= endGroup) return false;
  batchCounts[batch].y = counts.x;
  queued = QueuedInstances(batches[batch].listStart + counts.y, counts.x - counts.y);
  atomicAdd(counters.instancesDrawn, queued.count);
  atomicAdd(counters.trianglesDrawn, queued.count * batches[batch].triangleCount);
  return true;
}

// Queues a visible instance, once a frame: the root of its clusters, or else itself, in its batch's part of the draw
// list.
#include "render/geometry/instance_list.glsl"
#include "render/geometry/queue_span.glsl"
#include "render/common/culling.glsl"
#include "render/gpu_scene/scene.glsl"

PUSH(CullInstancesPush);
WRITES(kBindingDrawList, uint drawList[]);
WRITES(kBindingBatchCounts, uvec2 batchCounts[]);  // Queued, and of those drawn.
WRITES(kBindingQueuedIn, uint drawnInFrame[]);
WRITES(kBindingQueued, INSTANCE_LIST(drawn));

void queueIfVisible(uint instance) {
  if ((instances[instance].flags & kInstanceDrawn) == 0 || drawnInFrame[instance] == frame.number) return;
  if ((instances[instance].layers & frame.seenLayers) == 0) return;
  if (!visible(instances[instance].center, instances[instance].halfSize, push.culling)) return;
  drawnInFrame[instance] = frame.number;
  uint batch = instances[instance].batch, mesh = instances[instance].mesh;
  if (batches[batch].kind == kNone) {
    drawList[batches[batch].listStart + atomicAdd(batchCounts[batch].x, 1)] = instance;
  } else if (meshes[mesh].clusterCount > kFewClusters) {
    queueSpan(push.phase, true, spanBelow(instance, meshes[mesh].firstRoot, meshes[mesh].rootShape));
  } else {
    uint count = meshes[mesh].clusterCount, first = 0;
    do {
      queueSpan(push.phase, false, spanBelow(instance, meshes[mesh].firstCluster + first, min(count - first, 32)));
    } while ((first += 32) < count);
  }
  atomicAdd(counters.instancesDrawn, 1);
  APPEND_TO_LIST(drawn, instance)
}

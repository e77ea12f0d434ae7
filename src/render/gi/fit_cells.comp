#version 460
// Makes cells larger while the table is over half full, and smaller again once there is room. Empties the queues, and
// lists the emitters that won their bids.
#include "render/gi/cache.glsl"
#include "render/gpu_scene/scene.glsl"

layout(local_size_x = kListedEmitters) in;
WRITES(kBindingCacheWork, CacheWork cacheWork);

void listEmitter(uint place) {
  const float kUnseenShare = 0.05;  // It may be behind a wall.
  ListedEmitter old = cacheWork.emitters[place];
  uint offered = cacheWork.emitterBids[place], held = old.expiry >= cache.update ? old.bid : 0;
  cacheWork.emitterBids[place] = 0;
  bool renewed = offered >= held || (offered >= kBidOfAHit && offered % kMaxInstances == old.instance);
  uint bid = renewed ? offered : held, instance = bid % kMaxInstances;
  cacheWork.emitters[place] = ListedEmitter(vec3(0), kNone, vec3(1), 0.0, 0, 0, 0, 0);
  if (bid == 0 || (instances[instance].flags & kInstanceDrawn) == 0) return;
  GpuInstance record = instanceAt(instance);
  vec3 halfSize = max(record.halfSize, 0.01 * largest(record.halfSize) + 1e-6);
  float power = largest(materials[record.material].emissive) * dot(halfSize, halfSize.yzx) * (bid >= kBidOfAHit ? 1.0 : kUnseenShare);
  cacheWork.emitters[place] = ListedEmitter(record.center - frame.eye, instance, halfSize, power, bid, renewed ? cache.update + kCellLife : old.expiry, 0, 0);
}

void main() {
  listEmitter(gl_LocalInvocationIndex);
  if (gl_LocalInvocationIndex != 0) return;
  // Old cells outlive a change by dozens of updates, so the size adapts slowly.
  float load = float(cacheWork.queues.cells.count) / cache.capacity;
  cacheWork.counts.coarseness = clamp(cacheWork.counts.coarseness + (load > 0.5 ? 0.02 : load < 0.3 ? -0.004 : 0.0), 0.0, 3.0);
  const QueueHead kEmpty = QueueHead(uint[](kQueueColumns, 0, 1), 0);
  cacheWork.queues = CacheQueues(kEmpty, kEmpty, kEmpty, kEmpty, kEmpty);
}

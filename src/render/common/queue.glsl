// Queues of work, each with the arguments of the dispatch that does it.
#ifndef SCONCE_QUEUE_GLSL
#define SCONCE_QUEUE_GLSL

#include "render/common/queue_types.h"

// Appends to a QueueHead, and sets `place` to the new index. Each workgroup of its dispatch takes `perGroup` entries.
#define ENQUEUE(head, perGroup, place)      \
  place = atomicAdd(head.count, 1);         \
  if (place % (perGroup * kQueueColumns) == 0) atomicMax(head.groups[1], min(place / (perGroup * kQueueColumns) + 1, 65535))

uint queuedGroup() { return gl_WorkGroupID.y * kQueueColumns + gl_WorkGroupID.x; }
uint queuedPlace() { return queuedGroup() * kRayGroupSize + gl_LocalInvocationIndex; }

#endif

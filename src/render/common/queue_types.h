#ifndef SCONCE_QUEUE_TYPES_H
#define SCONCE_QUEUE_TYPES_H

#include "render/common/language.h"

SHARED_BEGIN

// A queue's length, and the arguments of the dispatch that works through it, in rows of kQueueColumns workgroups.
struct QueueHead {
  uint groups[3];
  uint count;  // Including entries that did not fit.
};
const uint kQueueColumns = 32;
const uint kRayGroupSize = 64;

#ifdef __cplusplus
inline constexpr QueueHead kEmptyQueue{{kQueueColumns, 0, 1}, 0};
#endif

SHARED_END
#endif

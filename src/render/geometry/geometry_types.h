// Culling instances, and drawing those that pass.
#ifndef SCONCE_GEOMETRY_TYPES_H
#define SCONCE_GEOMETRY_TYPES_H

#include "render/common/frame_types.h"

SHARED_BEGIN

// What a DrawQueue binds.
const uint kBindingDrawList = kGeometryBindings;
const uint kBindingBatchCounts = kGeometryBindings + 1;
const uint kBindingQueuedIn = kGeometryBindings + 2;
const uint kBindingQueued = kGeometryBindings + 3;

const uint kBindingCandidates = kOwnBindings;  // The instances or subtrees to cull.
const uint kBindingKept = kOwnBindings + 1;
const uint kBindingDrawCommands = kOwnBindings + 2;
const uint kBindingDrawCounts = kOwnBindings + 3;

struct CullInstancesPush {
  uint culling;  // A sconce::Culling.
  uint count;    // Of the scene's instances.
  uint phase;    // In which their clusters are drawn.
};

struct WriteDrawsPush {
  uint batchCount;
  uint firstGroup, endGroup;
  uint firstCounter;  // Each phase has a counter for each group.
};

struct DrawPush {
  uint listed;  // Otherwise the instance index is the instance.
  uint inHull;
};

SHARED_END
#endif

// Reach maps: for each light, how far it gets in each direction before a static wall stops it.
#ifndef SCONCE_REACH_TYPES_H
#define SCONCE_REACH_TYPES_H

#include "render/shadows/shadow_types.h"

SHARED_BEGIN

const uint kBindingReachJobs = kOwnBindings;
const uint kBindingReachEvents = kOwnBindings + 1;

// A light's map is a head and then six cube faces of cells, a byte each.
const int kReachCells = 14;  // Along a side. With a border of one, a face is traced by 256 rays.
const uint kReachFaceWords = 49;
const uint kReachHeadWords = 4;      // Where the light was, and the shadowVersion that it had; 0 if there is no map.
const uint kLongestReachWord = 298;  // The greatest of its bytes.
const uint kReachMapWords = 300;

const uint kMaxReachJobs = 65535;
const uint kReachJobKeeps = 1u << 31;  // With a light's index: it has only just moved, so its old map still counts.

struct ReachPush {
  uint mapCount;
  uint eventCount;
};

SHARED_END
#endif

#ifndef SCONCE_DECAL_TYPES_H
#define SCONCE_DECAL_TYPES_H

#include "render/common/frame_types.h"

SHARED_BEGIN

// These avoid the bindings of the FragmentLists.
const uint kBindingDecals = kOwnBindings + 5;
const uint kBindingDecalOrder = kOwnBindings + 6;
const uint kBindingDecalledA = kOwnBindings + 7;
const uint kBindingDecalledB = kOwnBindings + 8;

struct DecalPush {
  uint count, maskWords;
  uint culling;  // A sconce::Culling.
  uint hasFragments;
};

SHARED_END
#endif

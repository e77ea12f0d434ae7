#ifndef SCONCE_SHADING_TYPES_H
#define SCONCE_SHADING_TYPES_H

#include "render/common/bindings.h"

SHARED_BEGIN

struct BinPush {
  uint binned;  // Otherwise every light is tried at every point.
  uint sparse;  // A light's pages are marked from an eighth of the points. Rays make up for a page that is missed.
};

SHARED_END
#endif

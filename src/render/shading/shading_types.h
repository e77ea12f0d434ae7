#ifndef SCONCE_SHADING_TYPES_H
#define SCONCE_SHADING_TYPES_H

#include "render/common/bindings.h"

SHARED_BEGIN

struct BinPush {
  uint binned;  // Otherwise every light is tried at every point.
};

SHARED_END
#endif

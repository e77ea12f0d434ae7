#ifndef SCONCE_DEBUG_TYPES_H
#define SCONCE_DEBUG_TYPES_H

#include "render/shared/view_types.h"

SHARED_BEGIN

// Two words to a pixel, for the strongest depth-tested line and the strongest on top: RGBA, so alpha decides.
const uint kSlotLineCanvas = 84;

const uint kThreadsPerLine = 16;
const uint kLinesPerGroup = 256 / kThreadsPerLine;
const uint kLineGroupColumns = 1024;

struct DebugLine {
  vec3 from;  // World space.
  uint color;
  vec3 to;
  float width;  // Pixels; negative for a line on top.
};
SHARED_SIZE(DebugLine, 32)

SHARED_END
#endif

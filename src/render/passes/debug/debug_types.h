#ifndef SCONCE_DEBUG_TYPES_H
#define SCONCE_DEBUG_TYPES_H

#include "render/common/frame_types.h"

SHARED_BEGIN

// Two words to a pixel, for the strongest depth-tested line and the strongest on top: RGBA, so alpha decides.
const uint kBindingLineCanvas = kOwnBindings;
const uint kBindingDebugPicture = kOwnBindings + 1;
const uint kBindingOutlined = kOwnBindings + 2;  // Lines, or instances.
const uint kBindingShownAtlas = kOwnBindings + 3;
const uint kBindingPagesInUse = kOwnBindings + 4;

struct DebugPush {
  uint count;   // Of lines or pages.
  uint choice;  // The G-buffer's channel, or whether to outline redrawn shadows in place of bounds.
};

const uint kThreadsPerLine = 16;
const uint kLinesPerGroup = 256 / kThreadsPerLine;
const uint kLineGroupColumns = 1024;

// The G-buffer's channels, in the order of sconce::DebugView.
const uint kShowBaseColor = 0, kShowNormal = 1, kShowFaceNormal = 2, kShowMetallic = 3, kShowRoughness = 4;
const float kMidGreyDistance = 10.0F;  // Metres, in the views of depth.
const uint kShowOcclusion = 5, kShowEmissive = 6, kShowDepth = 7, kShowMotion = 8;

// For 0, 1, 2, 4 ... 64 lights at a pixel, as 0xAABBGGRR.
const int kCountSteps = 8;
const uint kCountColors[kCountSteps] = {0xFF000000U, 0xFF802020U, 0xFFE07020U, 0xFFA0C020U,
                                        0xFF30D060U, 0xFF20E0F0U, 0xFF2070F0U, 0xFFC020E0U};

struct DebugLine {
  vec3 from;  // World space.
  uint color;
  vec3 to;
  float width;  // Pixels; negative for a line on top.
};
SHARED_SIZE(DebugLine, 32)

SHARED_END
#endif

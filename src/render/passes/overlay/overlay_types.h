#ifndef SCONCE_OVERLAY_TYPES_H
#define SCONCE_OVERLAY_TYPES_H

#include "render/common/bindings.h"

SHARED_BEGIN

const uint kBindingOverlayVertices = kOwnBindings;
const uint kBindingOverlayImage = kOwnBindings + 1;
const uint kBindingAnchorDepth = kOwnBindings + 2;

struct OverlayPush {
  vec2 pictureSize;
};

// The font's image holds the distance to the nearest stroke, up to this many units of the glyphs' grid.
const float kFontReach = 2.0F;

struct FlatVertex {
  vec2 position;  // Pixels.
  vec2 uv;
  uint color;
  float fontUnit;     // Pixels to a unit of the glyphs' grid; 0 for all but text.
  uint anchorPixel;   // 16 + 16 bits.
  float anchorDepth;  // The vertex is hidden if the scene's depth there is greater.
};
SHARED_SIZE(FlatVertex, 32)

SHARED_END
#endif

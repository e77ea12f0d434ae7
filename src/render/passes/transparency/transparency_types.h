// Glass and blended surfaces, as a list of fragments for each pixel.
#ifndef SCONCE_TRANSPARENCY_TYPES_H
#define SCONCE_TRANSPARENCY_TYPES_H

#include "render/common/frame_types.h"

SHARED_BEGIN

// Drawing fills it as a texel of the G-buffer, and shading replaces that with what fragment_lists.glsl calls a
// ShadedFragment.
struct TransparentFragment {
  uvec4 first;
  uvec2 second;
  float depth;
  uint next;  // Plus 1; 0 ends the list.
  // For effects, which come after shading.
  vec2 uv;
  uint normal;
  uint inHull;
};
SHARED_SIZE(TransparentFragment, 48)

const uint kTransparentTileColumns = 16;

// The arguments of two dispatches, which are empty unless there is something to do.
struct TransparencyWork {
  uint tileGroups[3];  // kTransparentTileColumns of the tiles that have fragments to a row.
  uint tileCount;
  uint transmissionMipGroups[3];
  uint unused;
};

SHARED_END
#endif

// Glass and blended surfaces, as a list of fragments for each pixel.
#ifndef SCONCE_LAYER_TYPES_H
#define SCONCE_LAYER_TYPES_H

#include "render/shared/view_types.h"

SHARED_BEGIN

// Drawing fills it as a texel of the G-buffer, and shading replaces that with what layers.glsl calls a ShadedLayer.
struct LayerFragment {
  uvec4 first;
  uvec2 second;
  float depth;
  uint next;  // Plus 1; 0 ends the list.
  // For effects, which come after shading.
  vec2 uv;
  uint normal;
  uint inHull;
};
SHARED_SIZE(LayerFragment, 48)

const uint kLayerTileColumns = 16;

// The arguments of two dispatches, which are empty unless there is something to do.
struct LayerWork {
  uint tileGroups[3];  // kLayerTileColumns of the tiles that have fragments to a row.
  uint tileCount;
  uint frostGroups[3];
  uint unused;
};

SHARED_END
#endif

// If the fragments do not fit, or a list is too long, all are drawn twice more. The first time finds each pixel's
// nearest depths (Kubisch, "Order Independent Transparency in OpenGL 4.x"). The second lists the fragments that are
// before the last of those, and sums the rest into one, in any order (after McGuire and Bavoil's weighted blending).
//
// Meanwhile that one fragment holds:
//
//     first.xyz          optical depth       first.w, second    albedo      next    the bits of its depth
//     its composed texel     emission, and the unlit share      its surroundings    a normal and an instance
//
// The includer declares `transparencyWork`.
#include "render/passes/transparency/transparency_types.h"

WRITES(kBindingFragments, TransparentFragment fragments[]);
layout(std430, binding = kBindingComposed) coherent buffer MergedLightBlock { uvec4 mergedLight[]; };
WRITES(kBindingFragmentSurroundings, uvec2 mergedFronts[]);

const float kMergedSteps = 65536.0;  // Of the sums that are whole numbers.

// `tilePlace` is in the list of tiles.
uint mergedFragmentOf(uint tilePlace, uvec2 pixel) { return (tilePlace * kTileSize + pixel.y % kTileSize) * kTileSize + pixel.x % kTileSize; }

// The nearer depths are kept in the room of the other fragments, four to each.
uint holderOfDepth(uint merged, uint rank) { return merged + (1 + rank / 4) * transparencyWork.mergedEnd; }

// Order-independent transparency: glass and blended surfaces, as a list of fragments for each pixel.
#ifndef SCONCE_TRANSPARENCY_TYPES_H
#define SCONCE_TRANSPARENCY_TYPES_H

#include "render/common/frame_types.h"

SHARED_BEGIN

const uint kBindingFragments = kOwnBindings;
const uint kBindingEffectFragments = kOwnBindings + 1;
const uint kBindingFragmentHeads = kOwnBindings + 2;
const uint kBindingTransparentTiles = kOwnBindings + 3;
const uint kBindingTransparencyWork = kOwnBindings + 4;
const uint kBindingTransmissionMips = kOwnBindings + 5;
const uint kBindingComposed = kOwnBindings + 6;        // Four words for each pixel of the listed tiles.
const uint kBindingFragmentLayers = kOwnBindings + 7;  // PackedLayers, for the fragment of the same number.
// With bounce light: the packed radiance around its normal, and in its lobes.
const uint kBindingFragmentSurroundings = kOwnBindings + 8;
const uint kBindingFrontOfFragments = kOwnBindings + 9;
const uint kBindingFragmentMotions = kOwnBindings + 15;  // Pixels, as two halves.
const uint kBindingRedrawCounts = kOwnBindings + 16;
const uint kBindingSummaries = kOwnBindings + 17;
const uint kFragmentLayerBytes = 24;

// Drawing fills it as a texel of the G-buffer, and shading replaces that with what shaded_fragment.glsl calls a
// ShadedFragment.
struct TransparentFragment {
  uvec4 first;
  uvec2 second;
  float depth;
  uint next;  // Plus 1; 0 ends the list.
};
SHARED_SIZE(TransparentFragment, 32)

// What an effect's drawForward, which comes after shading, needs of the fragment of the same number.
struct EffectFragment {
  vec2 uv;
  uint uvPerX, uvPerY;  // Two halves each, times kSlopeScale.
  uint depthSlopes;     // Likewise, over the depth.
  uint normals[3];      // One pixel on in x, in y, and at its own. The top byte says whether it is in the hull.
};
SHARED_SIZE(EffectFragment, 32)
const float kSlopeScale = 256.0F;  // Keeps small slopes out of the denormal halves.

struct ShadeFragmentsPush {
  uint gathered;  // Otherwise they get ambient light.
};

struct ForwardPush {
  uint effect;
};

const uint kTransparentTileColumns = 16;

// A pixel keeps no more layers than this, however much room there is.
const uint kMaxLayers = 64;

// What a draw of the transparent surfaces is for. merging.glsl explains the last two.
const uint kStageListing = 0, kStageFindingDepths = 1, kStageMerging = 2;

struct PlanMergePush {
  uint firstCount, endCount;  // Of the draws.
  uint capacity;
};

// The arguments of three dispatches, which are empty unless there is something to do, and what they share.
struct TransparencyWork {
  uint tileGroups[3];  // kTransparentTileColumns of the tiles that have fragments to a row.
  uint tileCount;
  uint transmissionMipGroups[3];
  uint tooDeep;         // A list is longer than kMaxLayers.
  uint mergeGroups[3];  // As the first, if layers are merged.
  uint stage;
  uint layerCount;  // That each pixel may then have, the merged one included.
  uint mergedEnd;   // The fragments before this are the merged ones.
  uint nextFragment;
};

SHARED_END
#endif

// The queues between the steps of deferred shading.
#ifndef SCONCE_DEFERRED_TYPES_H
#define SCONCE_DEFERRED_TYPES_H

#include "render/common/queue_types.h"
#include "render/lights/light_types.h"

SHARED_BEGIN

const uint kBindingDeferredWork = kOwnBindings;
const uint kBindingTileLights = kOwnBindings + 1;  // A queue of tiles' lights, as bit numbers in kBindingTileBits.
const uint kBindingTileBits = kOwnBindings + 2;
const uint kBindingShadowRays = kOwnBindings + 3;
const uint kBindingSlowTiles = kOwnBindings + 4;
const uint kBindingFaintRegions = kOwnBindings + 5;
const uint kBindingFaintLists = kOwnBindings + 6;
const uint kBindingFaintSamples = kOwnBindings + 7;
const uint kBindingFaintRows = kOwnBindings + 8;
const uint kBindingSourceSamples = kOwnBindings + 9;
const uint kBindingSourceRays = kOwnBindings + 10;
const uint kBindingOldSourceShares = kOwnBindings + 11;
const uint kBindingSourceShares = kOwnBindings + 12;

// A tile's bits: for each of its list's lights and of the first 32 directional ones, whether it has a witness. Two more
// such planes say of a light with a size whether all its probes were clear, or all blocked. Then come a word that says
// whether the tile is among the slow ones, and two floats: its least and its greatest distance.
const uint kSunWitnessWord = kTileListWords / 32;
const uint kClearWords = kSunWitnessWord + 1, kBlockedWords = 2 * kClearWords;
const uint kSlowTileWord = 3 * kClearWords;
const uint kTileSpanWord = kSlowTileWord + 1;
const uint kTileBitWords = kTileSpanWord + 2;

// A workgroup keeps its registers until its slowest thread ends, so small ones waste fewer.
const uint kShadingGroupsPerTile = 4;

struct SourcePush {
  uint round;   // Moves the samples.
  uint binned;  // Otherwise every light is tried at every pixel.
  uint effectCasters;
  uint historyValid;
};

// A shadow ray, with the radiance that its pixel gets if it is not blocked.
struct QueuedShadowRay {
  uint pixel;     // x, and y in the high half.
  uint light;     // Its slot in the view in the low 24 bits; then its ray's reach, as queues.glsl packs it;
                  // kLastRayOfPixel.
  uint radiance;  // As packRadiance has it.
  uint previous;  // Of the same pixel, or kNone.
};
SHARED_SIZE(QueuedShadowRay, 16)
const uint kLastRayOfPixel = 1u << 31;

struct DeferredWork {
  QueueHead tileLights, shadowRays, slowTiles;
};

// How a region of the picture parts its lights into those that are shaded exactly and the faint ones.
struct FaintRegion {
  float faintBelow;  // Lux; 0 if all are exact.
  float weight;      // Of each listed light, to make up for those left out; 0 if it shows no surface.
  uint rays;         // For each 2 x 2 pixels: more where the faint lights matter more.
  uint seenThrough;  // How many of its blocks of 8 x 8 pixels the eye sees through a back face or the near plane.
};
SHARED_SIZE(FaintRegion, 16)
const uint kMinSeenThrough = 2;  // One ray alone may have grazed an outline.

// A region splits its lights into 32 lists, one for each pixel of an 8 x 4 block. Each is its length and then view
// lights.
const uint kFaintListCount = 32, kFaintListWords = 64;

struct FaintPush {
  uint seed;
  uint round;  // Of a shader that runs twice.
};

SHARED_END
#endif

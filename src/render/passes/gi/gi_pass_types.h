// Bounce light and reflections on the picture.
#ifndef SCONCE_GI_PASS_TYPES_H
#define SCONCE_GI_PASS_TYPES_H

#include "render/common/bindings.h"
#include "render/common/queue_types.h"

SHARED_BEGIN

// Of the gather, which has a texel for each pixel or for each 2 x 2.
const uint kBindingGatherSurfaces = kOwnBindings;
const uint kBindingGatherSource = kOwnBindings + 1;
const uint kBindingGatherTarget = kOwnBindings + 2;
const uint kBindingGatherRays = kOwnBindings + 3;
const uint kBindingOldLight = kOwnBindings + 4;
const uint kBindingOldState = kOwnBindings + 5;
const uint kBindingGatheredLight = kOwnBindings + 6;
const uint kBindingGatheredState = kOwnBindings + 7;
const uint kBindingBeacons = kOwnBindings + 8;
const uint kBindingNextBeacons = kOwnBindings + 9;
const uint kBindingLastEmission = kOwnBindings + 10;  // A vec4 for the sky, and then for each material.

const uint kBindingReflectionWork = kOwnBindings;
const uint kBindingReflectionQueue = kOwnBindings + 1;
const uint kBindingSharpSamples = kOwnBindings + 2;
const uint kBindingGlossySamples = kOwnBindings + 3;
const uint kBindingOldReflections = kOwnBindings + 4;
const uint kBindingReflections = kOwnBindings + 5;

const uint kBindingPathSums = kOwnBindings;

const uint kBinnedColumns = 64, kBinnedRows = 32;  // The texels whose rays are sorted together.
const uint kWidestFilter = 32;                     // A radius, in texels.

struct GatherPush {
  uint shift;                // From pixels to texels.
  uint round;                // Counts the rays that each texel has traced.
  uint rayNumber, rayCount;  // Of those that make one sample.
  uint chequered;            // 1 if texels that have a history take turns.
  uint historyValid;
  uint stride;           // Of a round of the filter, in texels.
  float firstRadius;     // Of the filter, for a texel with no history.
  float longestHistory;  // Frames.
  float ignoredDrift;    // A share by which samples may leave the history, beyond their noise.
};

// A tile of texels aims some of its rays at small bright things.
const uint kBeaconCount = 4;
struct Beacons {
  vec4 spheres[kBeaconCount];  // Cache space.
  vec4 shares;                 // Of the tile's light, that each is the source of.
};
SHARED_SIZE(Beacons, 80)

// The queues share a buffer: tiles of the picture, then mirrors' pixels, and from its end backwards those for the
// RayQueue.
struct ReflectionWork {
  QueueHead pixels[2];  // Mirrors', and the rest.
  QueueHead tiles;
  uint raysAhead;  // That the RayQueue held before the first of these.
};

// What the picture is to show.
const uint kShowAllLight = 0, kShowIndirectLight = 1, kShowReflections = 2;

struct ApplyPush {
  uint shift;
  uint shown;
  float skyScale;
};

struct ReflectionPush {
  uint round;
  uint queuesSharp;  // Otherwise every sharp reflection is traced as a mirror's.
  // The part of the rays that has its turn in the RayQueue. Those that were ahead count too.
  uint firstRay, rayCount;
};

struct PathPush {
  uint pathCount;  // That each pixel has so far.
  uint adds;       // This path is the frame's last, so their mean is added to the radiance.
  float skyScale;
};

SHARED_END
#endif

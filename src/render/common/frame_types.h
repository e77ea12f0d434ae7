// What the passes of one frame share. "Relative" positions are in world axes with the eye as their origin, which
// keeps them exact however far the level is from its own origin.
#ifndef SCONCE_FRAME_TYPES_H
#define SCONCE_FRAME_TYPES_H

#include "render/common/bindings.h"

SHARED_BEGIN

const uint kBindingFrame = kFrameBindings;
const uint kBindingCounters = kFrameBindings + 1;
const uint kBindingDepthPyramid = kFrameBindings + 2;
// In nits, as radiance_image.glsl packs it. Alpha is the share of a pixel that is to be shown as it is, whatever the
// exposure.
const uint kBindingRadiance = kFrameBindings + 3;
const uint kBindingFloatRadiance = kOwnBindings;
const uint kBindingTileMasks = kLightBindings + 3;

// Which of the scene's contents the shaders are specialised for.
const uint kFeatureShadows = 1;
const uint kFeatureSuns = 2;
const uint kFeatureSources = 4;  // Lights that have a size: area lights, and those with a source radius.
const uint kFeatureMaskedCasters = 8;
const uint kFeatureLayers = 16;     // What material/layers.glsl adds to a surface.
const uint kFeatureCrowds = 32;     // Very many lights may be in range of one point.
const uint kFeatureTints = 64;      // Transparent surfaces that cast coloured shadows.
const uint kFeaturePatterns = 128;  // Lights with a pattern, or on some layers alone.

const uint kTileSize = 16;    // Pixels.
const uint kRegionSize = 64;  // Pixels.
const uint kPyramidFloatsPerRegion = 341;
const uint kFineDepthsPerRegion = 1024;
const float kTieStep = 1.0F / 4194304.0F;  // A share of the depth: two to four steps of a float.

struct FrameData {
  mat4 clipFromRelative;
  mat4 previousClipFromRelative;  // Without jitter.
  vec4 planes[6];                 // Relative, facing inward.
  vec3 eye;
  float orthographic;  // 1 or 0.
  vec3 forward;
  float nearPlane;
  // How far to the side a pixel looks, at a distance of 1: sideAtCorner + x * sidePerX + y * sidePerY.
  vec3 sideAtCorner;
  float depthOffset;  // depth = depthOffset + depthScale / distance, or times the distance if orthographic.
  vec3 sidePerX;
  float depthScale;
  vec3 sidePerY;
  float pixelSize;  // Metres at a distance of 1.
  uvec2 size;       // The render resolution. Before anti-aliasing, "pixels" are these.
  vec2 jitter;      // Pixels by which the picture is shifted.
  uvec2 tiles;
  uvec2 regions;
  uint number;          // Of the frames that the renderer has drawn, from 1.
  uint previousNumber;  // Of the view's previous frame.
  uint motionCount;
  float time;          // The scene's, in seconds.
  uint sunCount;       // Directional lights, which come first among the view's lights.
  int sunTopExponent;  // The coarsest clipmap level has texels of 2 to this power, in metres.
  float shadowDetail;  // The setting.
  uint lightTreeRoot;
  uint crowded;        // The scene has what kFeatureCrowds allows for.
  uint tieRanks;       // Depth offsets, kTieStep apart, that break ties between coplanar instances.
  float lodTolerance;  // Metres of error that do not show: at a distance of 1, unless the lens is orthographic.
  uint tinted;         // The scene has what kFeatureTints allows for.
  uint firstMotion;    // The number of the first of the motions.
  uint seenLayers, reflectedLayers;
  uint ordinal;           // Among the view's own frames, from 1.
  float foregroundReach;  // Metres, or 0. Rays that start this near the eye skip `ignoredLayers`.
  uint ignoredLayers;
  uvec2 pictureSize;   // The output resolution.
  uvec2 previousSize;  // The previous frame's `size`.
  float previousTime;
  float textureScale;     // Of texture footprints: the mip bias of upscaling.
  uvec2 room;             // The size of the render targets. `size` is their top left part.
  uint slice, sliceMask;  // Of a dispatch that is split: see `inOtherSlice`.
};
SHARED_SIZE(FrameData, 448)

struct CullPush {
  uint culling;  // A sconce::Culling.
  uint count;    // Of the things to cull, where each has a thread.
};

// The irradiance cache keeps its own, since counting in Counters would keep its passes from overlapping with others.
struct GiCounts {
  float coarseness;  // Stops by which cells are larger, to fit the table.
  uint cells;
  uint rays;  // Not counting those that the CPU counts.
};

// Zero at the start of each frame, and read back for the statistics.
struct Counters {
  uint instancesDrawn;
  uint trianglesDrawn;  // Not counting `clusterTriangles`.
  uint clusterTriangles;
  uint clustersDropped;
  uint viewLights;  // Not counting directional lights.
  uint lightsVisible;
  uint lightsDropped;
  uint lightsShadowed;
  uint lightsOverShadowBudget;
  uint shadowFacesRequested;
  uint shadowFacesDrawn;
  uint shadowPagesRequested;
  uint shadowPagesDrawn;
  uint shadowPagesDrawnInFull;
  uint shadowLodBiasSum;
  uint shadowRays;
  uint transparentFragments;  // With those that were merged.
  uint mergedFragments;
  uint particlesDrawn, particlesDropped;
  uint particleCoarseness;
  uint decalsDrawn;
  GiCounts gi;
  uint fogCoarseness;
  float meteredLuminance;
  float exposureEv100;
};

SHARED_END
#endif

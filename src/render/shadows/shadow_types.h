// Virtual shadow maps: the atlas, and the bookkeeping of its pages. docs/shadows.md explains the scheme.
#ifndef SCONCE_SHADOW_TYPES_H
#define SCONCE_SHADOW_TYPES_H

#include "render/gpu_scene/scene_types.h"
#include "render/lights/light_types.h"

SHARED_BEGIN

const uint kBindingShadowAtlas = kShadowBindings;
const uint kBindingPageTable = kShadowBindings + 1;
const uint kBindingPages = kShadowBindings + 2;
const uint kBindingPageRequests = kShadowBindings + 3;
const uint kBindingShadowWork = kShadowBindings + 4;
const uint kBindingLightShadows = kShadowBindings + 5;
const uint kBindingMarkedLights = kShadowBindings + 6;
const uint kBindingReachMaps = kShadowBindings + 7;

const uint kBindingStaticCache = kOwnBindings;
const uint kBindingSparePages = kOwnBindings + 1;
const uint kBindingShadowJobs = kOwnBindings + 2;
const uint kBindingBudgetLevel = kOwnBindings + 3;
const uint kBindingShadowEvents = kOwnBindings + 4;
const uint kBindingListedCasters = kOwnBindings + 5;
const uint kBindingAtlasPicture = kOwnBindings + 6;
const uint kBindingSpills = kOwnBindings + 7;
const uint kBindingSpillLayers = kOwnBindings + 8;

// A page holds 64 x 64 texels of 16 bits, stored 2 x 2 to an element of the atlas. Its border repeats what its
// neighbours see, so that a filter never leaves it.
const int kPageTexels = 64;
const int kPageBorder = 2;
const int kPagePayload = kPageTexels - 2 * kPageBorder;
const uint kPageBytes = 8192;
const uint kAtlasColumns = 128;  // Pages.
const uint kMaxAtlasPages = 65536;

// A cube face is one page at level 0, and 64 x 64 pages at the finest level.
const int kFinestCubeLevel = 6;
// The last resort: all six faces in one page.
const int kPackedFace = 6;
const int kPackedTexels = 20;
const int kSunClipmapLevels = 16;

// A light's LOD bias says how often its shadow is halved to fit the atlas.
const uint kLodBiasSteps = 8;
const uint kPackedLodBias = kLodBiasSteps - 1;
const uint kNoRoom = kSunClipmapLevels;  // A bias beyond every level: no shadow at all.

// The frame's requests, in a hash table that is never more than half full.
const uint kPageTableBits = 18;
const uint kMaxRequests = 1u << (kPageTableBits - 1);
const uint kLongestSearch = 256;  // Ends a search even if a burst of requests has filled the table after all.
const uint kRequestThreads = 64 * 256;

struct PageEntry {
  uint key;    // 0 if empty. page_table.glsl describes it.
  uint value;  // A bit for each LOD bias that needs the page; its number in the atlas plus 1; its light's bias.
};
const uint kEntryPageShift = kLodBiasSteps, kEntryBiasShift = 25;
// Until pages are allocated, the bias's bits estimate how many pixels want the page: a sample of them each set one at
// random.
const uint kDemandBits = 7, kFullDemand = ((1u << kDemandBits) - 1) << kEntryBiasShift;

// What a view keeps for each of the scene's lights.
struct LightShadow {
  // Gathered while pages are marked and counted, and zero again once they are fitted.
  uint marked;
  uint overflowed;                 // A request was lost, so only the coarsest shadow is whole.
  uint pageCounts[kLodBiasSteps];  // By LOD bias.
  uint farthestMarked[6];          // For each cube face, the bits of the greatest depth, in metres.

  float rank;          // The higher, the sooner it gets an LOD bias.
  uint fittedInFrame;  // The rest is of that frame.
  uint lodBias;
  uint facesRequested, facesDrawn;  // A bit for each.
  float neededDepths[7];            // By face, kPackedFace too: how deep its pages must hold casters.
  uint version;                     // The light's shadowVersion.
  uint moving;                      // 1 if that has changed since the previous fit.
};
SHARED_SIZE(LightShadow, 120)

// Metres within which a page holds all casters. Beyond, it goes only somewhat deeper than its points lie.
const float kAlwaysDrawnDepth = 9.0F;

// Which part of a light's surroundings a page shows.
struct PageAddress {
  ivec2 cell;
  int level;  // A directional light's texels are 2 to the minus this, in metres.
  int face;   // A directional light has here the number of its depth window.
};

const uint kPageDynamicChanged = 1;
const uint kPageStaticChanged = 2;
const uint kPageHasDynamicCasters = 4;
const uint kPageHasEffectCasters = 8;
const uint kPageJustChanged = 16;  // By a dynamic caster, in this frame.

struct Page {
  PageAddress address;
  uint light;  // In the scene, plus 1; 0 for an empty page.
  uint version;
  uint state;
  uint usedInFrame;
  uint cachePage;    // Counts only if that static cache page points back.
  float drawnDepth;  // Metres. A cube face's page is cleared to this depth, unless it is out of range.
  uint farthest[8];  // For each of 4 x 4 squares, in 16 bits: no texel's static depth is farther.
};
SHARED_SIZE(Page, 72)

// A copy of a page's static depth, for dynamic casters to be drawn over.
struct StaticCachePage {
  uint page;  // Plus 1; 0 if free.
  uint usedInFrame;
};

const uint kEventDynamicChanged = 0;
const uint kEventStaticChanged = 1;
const uint kEventSettled = 2;  // Pages stay right, but static cache pages now lack the instance.

const uint kMaxShadowEvents = 480;  // Past this, neighbouring boxes are merged.
// The list of events starts each run of this many with a box around them, so that a page can skip the run.
const uint kEventsPerRun = 15;
const uint kEventListLength = kMaxShadowEvents + kMaxShadowEvents / kEventsPerRun;
const uint kEventRun = 3;  // The kind of such a box.

struct ShadowEvent {
  vec3 center;  // World space.
  uint kind;
  vec3 halfSize;
  uint unused;
};
SHARED_SIZE(ShadowEvent, 32)

// Spare pages are given away in this order: empty, invalid or very old, long unused, lately used. Free static cache
// pages come last.
const uint kSpareLists = 5;
const uint kSpareStaticCache = kSpareLists - 1;

// Zero at the start of each frame.
struct ShadowWork {
  uint jobGroups[3];  // The arguments of the dispatch that draws.
  uint jobCount;
  uint chunkGroups[3];  // Likewise for the chunks of spilt clusters, and the pages that have any.
  uint chunkCount;
  uint spiltPageGroups[3];
  uint layerCount;
  uint requestCount;
  uint wantedCount;  // The requests that points made; coarser stand-ins follow them.
  uint lightCount;   // That have been marked.
  uint spareCounts[kSpareLists];
  uint pagesTaken, staticCacheTaken;
};

const uint kJobColumns = 16;
const uint kStaticDrawn = 0;  // Where a job finds its static depth.
const uint kStaticInPage = 1;
const uint kStaticInCache = 2;

struct ShadowJob {
  uint page;
  uint cachePage;  // Its number in the atlas, or kNone.
  int face;
  uint staticSource;
};
SHARED_SIZE(ShadowJob, 16)

// One workgroup would take far longer over a page that sees a crowd or a tree than all the others over theirs. So it
// spills clusters in chunks, for other workgroups to draw into a layer of words that can take atomics.
const uint kChunkClusters = 32;
const uint kMaxSpillChunks = 16384;
const uint kMaxSpillLayers = 1024;

struct SpillChunk {
  uint job, layer;
  uint clusterCount, unused;
  uvec2 clusters[kChunkClusters];  // As packRun has them.
};

struct SpiltPage {
  uint job;
  uint layers[2];  // For the static cache, and for the rest. kMaxSpillLayers or more means none.
  uint allStatic;  // The page was drawn anew, and has no dynamic caster.
};

struct Spills {
  SpiltPage pages[kMaxSpillLayers];
  SpillChunk chunks[kMaxSpillChunks];
};

struct AtlasShape {
  uint pageCount;  // Static cache pages follow the pages in the atlas.
  uint staticCacheCount;
};

struct KeepPagesPush {
  AtlasShape atlas;
  uint eventCount;
  uint dropAll;
};

struct DrawPagesPush {
  uint root;          // Of the instances' octree.
  uint dynamicCount;  // kNone if they are too many to list.
  uint effect;
  float toleratedError;  // Of a simplified caster, in texels.
};

struct ShowAtlasPush {
  AtlasShape atlas;
  uint frameNumber;
};

SHARED_END
#endif

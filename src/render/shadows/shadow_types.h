// The shadow atlas and the bookkeeping of its pages. docs/shadows.md explains the scheme.
#ifndef SCONCE_SHADOW_TYPES_H
#define SCONCE_SHADOW_TYPES_H

#include "render/lights/light_types.h"

SHARED_BEGIN

// A page holds 64 x 64 texels of 16 bits, stored 2 x 2 to an element of the atlas. Its border repeats what its
// neighbours see, so that a filter never leaves it.
const int kPageTexels = 64;
const int kPageBorder = 2;
const int kPagePayload = kPageTexels - 2 * kPageBorder;
const uint kPageBytes = 8192;
const uint kAtlasColumns = 128;  // Pages.
const uint kMostAtlasPages = 65536;

// A cube face is one page at level 0, and 64 x 64 pages at the finest level.
const int kFinestCubeLevel = 6;
// The last resort: all six faces in one page.
const int kPackedFace = 6;
const int kPackedTexels = 20;
const uint kPackedShrink = kShrinkSteps - 1;
const uint kNoRoom = kShrinkSteps;  // A shrink that stands for no shadow at all.

const int kSunCascades = 16;

// The frame's requests, in a hash table that is never more than half full.
const uint kPageTableBits = 18;
const uint kMostRequests = 1u << (kPageTableBits - 1);
const uint kLongestSearch = 256;  // Ends a search even if a burst of requests has filled the table after all.
const uint kMostShadowedLights = 65535;
const uint kRequestThreads = 64 * 256;

struct PageEntry {
  uint key;    // 0 if empty.
  uint value;  // A bit for each shrink that needs the page; above those, its number in the atlas plus 1.
};

// Which part of a light's surroundings a page shows.
struct PageAddress {
  ivec2 cell;
  int level;  // A directional light's texels are 2 to the minus this, in metres.
  int face;   // A directional light has here the number of its window of depth.
};

const uint kPageMoversChanged = 1;
const uint kPageStaticChanged = 2;
const uint kPageHasMovers = 4;

struct Page {
  PageAddress address;
  uint light;  // In the scene, plus 1; 0 for an empty page.
  uint version;
  uint state;
  uint usedInFrame;
  uint backing;  // Counts only if that backing points back.
  uint unused;
};
SHARED_SIZE(Page, 40)

// A copy of a page's static depth, for movers to be drawn over.
struct Backing {
  uint page;  // Plus 1; 0 if free.
  uint usedInFrame;
};

// Frames without a change after which a mover counts as static, and its backings are let go.
const uint kSettleFrames = 32;

const uint kEventMoverChanged = 0;
const uint kEventStaticChanged = 1;
const uint kEventSettled = 2;  // Pages stay right, but backings now lack the instance.

const uint kMostShadowEvents = 512;  // Past this, neighbouring boxes are merged.

struct ShadowEvent {
  vec3 center;  // World space.
  uint kind;
  vec3 halfSize;
  uint unused;
};
SHARED_SIZE(ShadowEvent, 32)

// Spare pages are given away in this order: empty, worthless, long unused, lately used. Free backings come last.
const uint kSpareLists = 5;
const uint kSpareBackings = kSpareLists - 1;

// Zero at the start of each frame.
struct ShadowWork {
  uint jobGroups[3];  // The arguments of the dispatch that draws.
  uint jobCount;
  uint requestCount;
  uint wantedCount;  // The requests that pixels made; coarser stand-ins follow them.
  uint spareCounts[kSpareLists];
  uint pagesTaken, backingsTaken;
};

const uint kJobColumns = 16;
const uint kStaticDrawn = 0;  // Where a job finds its static depth.
const uint kStaticInPage = 1;
const uint kStaticInBacking = 2;

struct ShadowJob {
  uint page;
  uint backing;  // Its number in the atlas, or kNone.
  int face;
  uint staticSource;
};
SHARED_SIZE(ShadowJob, 16)

struct AtlasShape {
  uint pageCount;  // Backings follow the pages in the atlas.
  uint backingCount;
};

SHARED_END
#endif

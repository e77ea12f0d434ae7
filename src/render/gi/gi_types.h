// The irradiance cache: a hash table of cells in world space. docs/bounce-light.md explains it.
#ifndef SCONCE_GI_TYPES_H
#define SCONCE_GI_TYPES_H

#include "render/common/frame_types.h"
#include "render/common/queue_types.h"

SHARED_BEGIN

const uint kBindingCache = kGiBindings;
const uint kBindingCacheWork = kGiBindings + 1;
const uint kBindingCellTable = kGiBindings + 2;
const uint kBindingCells = kGiBindings + 3;
const uint kBindingCellLight = kGiBindings + 4;
const uint kBindingCellLinks = kOwnBindings;
const uint kBindingCellQueues = kOwnBindings + 1;

const uint kCellBits = 18;  // Bits of a cell's index, at most.
const uint kCellWays = 4;   // Cells that may share a position, size and facing, on different sides of walls.
const uint kCellLinks = 16;
const uint kCellEmitterRays = 4, kListedEmitters = 32;
const uint kLinkWords = 2 * (kCellLinks + kCellEmitterRays);  // Of a cell.
const uint kCellLights = 8, kCellSunRays = 4;                 // The first suns share the sun rays.
const uint kLightChoiceLanes = 8;                             // Threads for each cell.
const uint kMaxNewLights = 16;

// In updates.
const uint kCellLife = 48;         // After a ray from the picture has used it.
const uint kLifeLostPerLink = 12;  // So the cache ends a few bounces from the picture.
const uint kShortestNewLife = 20;

// "Cache space" is the world's, less an origin that follows the eye in steps of 2 to this power, in metres.
const int kOriginStepLevel = 8;
struct CacheData {
  vec3 eye;  // Cache space.
  uint capacity;
  float cellsPerRadian;
  float nearest;  // Metres. Cells get no smaller within this of the eye.
  uint update;    // Counts from 1.
  uint newLightCount;
  vec3 shift;          // How far the origin has moved in this frame. Stored positions must subtract it.
  uint refreshPeriod;  // Of a cell's links and lights, in updates. Below kShortestNewLife.
  uvec3 steps;         // That the origin has taken since the cache was emptied. They wrap.
  uint unused;
  vec4 newLights[kMaxNewLights];  // Relative bounds of the lights that cells have not listed yet.
};
SHARED_SIZE(CacheData, 320)

// The table has three words for each slot, in three runs.
const uint kTableKeys = 0;      // 0 if free.
const uint kTableExpiries = 1;  // An update; 0 until the slot has a cell.
const uint kTableClaims = 2;    // The inverse of the least priority with which it is claimed.
const uint kTableRuns = 3;
const uint kRestingKey = 1;  // A tombstone: the cell has gone, but links may still lead to it.
const uint kBucketSlots = 8;

#define GI_CELL(FIELD)                                                                                    \
  FIELD(vec3, anchor) /* Cache space: a point in the air, which those that use it must see. */            \
  FIELD(uint, key)                                                                                        \
  FIELD(vec3, toSurface) /* To the middle of the square that it stands for. */                            \
  FIELD(uint, normal)                                                                                     \
  FIELD(vec3, toStart) /* Of its rays: on the way from the anchor to the surface. */                      \
  FIELD(uint, unused)                                                                                     \
  FIELD(SHARED_ARRAY(uint, 8), lights) /* The scene's, under a byte for the weight; padded with kNone. */ \
  FIELD(uint, seenLights)              /* A bit for each of those, and then for each ray to a sun. */     \
  FIELD(float, size)                                                                                      \
  FIELD(uint, expiry)   /* As it was when the update began. */                                            \
  FIELD(uint, dueLinks) /* A bit for each to trace in this update, and above those for the next. */
SHARED_RECORD(GiCell, 96, GI_CELL)

// A ray's bid to give an empty slot its cell.
struct CellClaim {
  vec3 anchor;
  uint slot;
  vec3 toSurface;
  uint normal;
  vec3 toStart;
  float size;
  uint priority, life, unused0, unused1;
};
SHARED_SIZE(CellClaim, 64)

// Planes of a vec4 for each slot: lux, and in w 0 for a slot with no cell.
const uint kPlaneDirect = 0;
const uint kPlaneIndirect = 1;
const uint kPlaneBefore = 2;       // Their sum in the last update.
const uint kPlaneFirstBounce = 3;  // In w, 1 plus the mean albedo of what the cell sees.
const uint kPlanePrediction = 4;   // Of the indirect light, from two bounces.
const uint kPlaneScratch = 5;
const uint kPlaneCount = 6;

struct CacheQueues {
  QueueHead claims;
  QueueHead cells;  // All of them.
  QueueHead lightChoices, lightTests, links;
};

// An emissive instance.
struct ListedEmitter {
  vec3 center;  // Relative.
  uint instance;
  vec3 halfSize;
  float power;  // Up to a factor; 0 for an empty slot.
  uint bid;     // With which it won its slot.
  uint expiry;  // The update until which only a larger bid replaces it.
  uint unused0, unused1;
};

const uint kBidOfAHit = 1u << 31;

struct NominatePush {
  uint first, end;  // Instances.
};

struct CacheWork {
  CacheQueues queues;
  GiCounts counts;
  uint unused;
  uint emitterBids[kListedEmitters];  // An instance, under the exponent of its light at the eye.
  ListedEmitter emitters[kListedEmitters];
};
SHARED_SIZE(CacheWork, 1760)

// The queues of slots share a buffer.
const uint kQueueOfCells = 0, kQueueOfLights = 1, kQueueOfLinks = 2, kSlotQueues = 3;

const uint kSweepFirstBounce = 0, kSweepPrediction = 1, kSweepRelaxation = 2;
struct SweepPush {
  uint source, target;  // Planes.
};

SHARED_END
#endif

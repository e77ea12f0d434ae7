// The bookkeeping of the two rasterisers. docs/architecture.md explains the scheme.
//
// Each finds the number of the triangle at every pixel. In compute, a pixel of the visibility buffer has 64 bits, depth
// above that number, so one atomic maximum is both the depth test and the write.
#ifndef SCONCE_RASTER_TYPES_H
#define SCONCE_RASTER_TYPES_H

#include "render/geometry/cluster_types.h"

SHARED_BEGIN

const uint kBindingVisibility = kOwnBindings;
const uint kBindingMaskedTiles = kOwnBindings + 1;
const uint kBindingRasterWork = kOwnBindings + 2;
const uint kBindingLargeNumbers = kOwnBindings + 3;
const uint kBindingLargeRegions = kOwnBindings + 4;
const uint kBindingResolvedDepth = kOwnBindings + 5;
const uint kBindingResolvedA = kOwnBindings + 6;
const uint kBindingResolvedB = kOwnBindings + 7;
const uint kBindingResolvedDepthTexels = kOwnBindings + 8;
const uint kBindingTriangleLists = kOwnBindings + 9;
const uint kBindingTriangleDraws = kOwnBindings + 10;

struct RasterPush {
  uint phase;
  uint withForward;  // Surfaces that are not made of clusters have been drawn into the G-buffer's depth.
};

const uint kMaxRasterRegions = 256;  // Along a side, so that a range of them takes four bytes.
const int kMaskedTileSize = 32;      // Pixels.

struct RasterWork {
  ListHead maskedTiles[kMaxOpaquePhases];
  uint largeCounts[kMaxOpaquePhases];
};

// The hardware's draw of one kind in one phase.
struct TriangleDraw {
  uint vertexCount, instanceCount, firstVertex, firstInstance;
  uint listed;  // If more than the list holds, the draw takes all the phase's clusters instead.
};
SHARED_SIZE(TriangleDraw, 20)

struct TriangleListsPush {
  uint phase;
  uint room;   // Of each list.
  uint kinds;  // A bit for each that has a list. They lie in this order.
  uint kind;   // That is being drawn; kNone if the draw's first vertex is 3 times a triangle's number.
};

// The second word of G-buffer B, where the hardware has left a triangle's number in the first.
const uint kUnresolved = 0xFFFFFFFFu;

SHARED_END
#endif

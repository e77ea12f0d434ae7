// The bookkeeping of the rasteriser in compute. docs/architecture.md explains the scheme.
//
// The triangles that a frame draws are numbered in the order in which they are queued. A pixel of the visibility
// buffer has 64 bits, depth above triangle, so one atomic maximum is both the depth test and the write.
#ifndef SCONCE_RASTER_TYPES_H
#define SCONCE_RASTER_TYPES_H

#include "render/geometry/geometry_types.h"

SHARED_BEGIN

const uint kBindingVisibility = kOwnBindings;
const uint kBindingTriangleRuns = kOwnBindings + 1;
const uint kBindingRasterWork = kOwnBindings + 2;
const uint kBindingLargeNumbers = kOwnBindings + 3;
const uint kBindingLargeRegions = kOwnBindings + 4;
const uint kBindingResolvedDepth = kOwnBindings + 5;
const uint kBindingResolvedA = kOwnBindings + 6;
const uint kBindingResolvedB = kOwnBindings + 7;
const uint kBindingResolvedDepthTexels = kOwnBindings + 8;

struct RasterPush {
  uint phase;
  uint withHardware;  // The hardware has drawn too, into the G-buffer's depth.
  uint batchCount;
  uint endGroup;  // The groups before it are drawn in compute.
};

const uint kMaxOpaquePhases = 3;
const uint kMaxRasterRegions = 256;  // Along a side, so that a range of them takes four bytes.

// The instances of one batch that one phase has queued. Runs are in the order of their triangles' numbers.
struct TriangleRun {
  uint firstTriangle;
  uint listStart;  // In the draw list.
  uint batch;
  uint triangleCount;  // Of each instance.
};
SHARED_SIZE(TriangleRun, 16)

struct RasterPhase {
  uint groups[3];  // The arguments of the dispatch over its triangles.
  uint largeCount;
  uint firstTriangle;
};
SHARED_SIZE(RasterPhase, 20)

// Zero at the start of each frame.
struct RasterWork {
  uint triangleCount, runCount;  // They are added to as one number.
  RasterPhase phases[kMaxOpaquePhases];
};

SHARED_END
#endif

// From the instances that culling passes to the clusters that the rasterisers draw.
//
// A span is up to 32 consecutive clusters, or nodes, of one instance. Each instance queues the root span of its mesh;
// spans of nodes are walked down to spans of clusters; and those of the clusters that pass are listed as visible. A
// triangle's number is 32 times its cluster's place in that list, plus its own in the cluster.
#ifndef SCONCE_CLUSTER_TYPES_H
#define SCONCE_CLUSTER_TYPES_H

#include "render/geometry/geometry_types.h"
#include "render/gpu_scene/scene_types.h"

SHARED_BEGIN

const uint kBindingClusterWork = kGeometryBindings + 4;
const uint kBindingVisibleClusters = kGeometryBindings + 5;
const uint kBindingSpans = kOwnBindings + 15;

const uint kMaxOpaquePhases = 3;
const uint kMaxVisibleClusters = 1u << 25;
const uint kMaxGroupsInRow = 65535;
const uint kTeamsPerGroup = 8;  // Of 32 threads.

// The occlusion test of one phase.
const uint kAgainstNothing = 0;
const uint kAgainstThisFrame = 1;
const uint kAgainstLastFrame = 2;  // A guess: what fails is tested again in the next phase.

struct CullClustersPush {
  uint phase;
  uint culling;  // A sconce::Culling.
  uint occlusion;
};

struct QueuedSpan {
  uint instance;
  uint firstCluster;
  uint members;  // A bit for each that is to be tested.
  uint unused;
};
SHARED_SIZE(QueuedSpan, 16)

// The spans' buffer is cut into this many lists: of clusters and of nodes, for even and for odd phases.
const uint kSpanLists = 4;

struct VisibleCluster {
  uint instance;
  uint firstIndex;
  uint shape;   // A GpuCluster's, with its batch's kind from kKindShift on.
  float stray;  // Metres.
};
SHARED_SIZE(VisibleCluster, 16)
const uint kKindShift = 16;

struct ListHead {
  uint groups[3];  // The arguments of a dispatch over it.
  uint count;      // Including entries that did not fit.
};

struct ClusterPhase {
  ListHead spans[2];  // Of clusters, and of nodes.
  ListHead visible;
};

struct ClusterWork {
  ClusterPhase phases[kMaxOpaquePhases];
};

SHARED_END
#endif

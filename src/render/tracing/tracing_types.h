// The scene's BVH: one array of 16-byte words that holds every tree. mesh/bvh.hpp describes a node.
#ifndef SCONCE_TRACING_TYPES_H
#define SCONCE_TRACING_TYPES_H

#include "render/gpu_scene/scene_types.h"

SHARED_BEGIN

const uint kBindingBvh = kTracingBindings;

const uint kNodeWords = 5;
// The array starts with the roots of the trees of the static casters, of the dynamic ones, of the instances that tint,
// and of the rest, which shadow rays need not visit.
const uint kStaticRoot = 0, kDynamicRoot = 1, kTintingRoot = 2, kShadowlessRoot = 3, kRootCount = 4;

// What a ray may hit. An instance is of any number of kinds.
const uint kHitOpaque = 1;
const uint kHitTransparent = 2;
const uint kHitStaticCaster = 4;
const uint kHitDynamicCaster = 8;
const uint kHitCasters = kHitStaticCaster | kHitDynamicCaster;
const uint kHitMasked = 16;  // Not a kind: it is alpha tested.
// A ray for either of these is one towards the eye, and meets only the faces that the eye would see.
const uint kHitWall = 32;          // A rigid caster with no alpha test.
const uint kHitSimplified = 64;    // A wall that has coarser LODs.
const uint kHitDoubleSided = 128;  // Not a kind.
const uint kHitTint = 256;         // A transparent caster. A ray for these alone skips the alpha test.
const uint kHitBulb = 512;         // Not a kind: a shadow ray that ends inside its bounds passes it.
const uint kHitBounds = 1024;      // A ray flag: any leaf's box is a hit, and only `instance` is set.
const uint kHitLayered = 2048;     // Not a kind: it is not on the world's layer alone.

struct TracedRay {
  vec3 origin;     // Relative.
  float reach;     // Metres.
  vec3 direction;  // Unit length.
  // Metres by which every triangle grows at its edges, to close the cracks between pieces that only abut. Even with 0
  // they grow by what floats can lose, so that no ray slips between two that share an edge.
  float margin;
};
SHARED_SIZE(TracedRay, 32)

struct TracedHit {
  uvec3 corners;  // The mesh's vertices.
  uint instance;  // kNone if the ray hit nothing.
  vec2 weights;   // Of the second corner and the third.
  float distance;
  uint unused;
};
SHARED_SIZE(TracedHit, 32)

// A leaf of the instances' trees.
struct BvhInstance {
  uint instance;
  uint kinds;
  uint root;  // Of its mesh's tree.
  uint firstVertex;
  mat3x4 toMesh;  // Rows of the inverse of its linear part, with its own translation in w.
};
SHARED_SIZE(BvhInstance, 64)
const uint kInstanceWords = 4;

// Up to kRefitPartNodes nodes of one level of a deformed instance's tree.
struct RefitPart {
  uint source, target;  // The roots of the mesh's tree and of the copy.
  uint firstVertex;
  uint firstNode, nodeCount;  // In the list of the mesh's nodes, counted in words of 4 bytes from the array's start.
};
const uint kRefitPartNodes = 64;
const uint kBindingRefitParts = kOwnBindings;

struct RayBatchPush {
  uint count;
  uint kinds;
};
const uint kRayBatchGroupSize = 64, kRayBatchColumns = 256;
const uint kBindingBatchRays = kOwnBindings, kBindingBatchHits = kOwnBindings + 1;

SHARED_END
#endif

// The inputs of skinning and morphing.
#ifndef SCONCE_DEFORM_TYPES_H
#define SCONCE_DEFORM_TYPES_H

#include "render/gpu_scene/scene_types.h"

SHARED_BEGIN

const uint kBindingDeformJobs = kOwnBindings;
const uint kBindingDeformParts = kOwnBindings + 1;
const uint kBindingPoses = kOwnBindings + 2;
const uint kBindingRigs = kOwnBindings + 3;
// The pools, which kSceneSet has for reading alone.
const uint kBindingVertices = kOwnBindings + 4;
const uint kBindingAttributes = kOwnBindings + 5;
const uint kBindingIndices = kOwnBindings + 6;
const uint kBindingClusters = kOwnBindings + 7;

// What a job does with the old pose: there is none; it becomes the previous pose; it is dropped.
const uint kFirstPose = 0, kPoseFollows = 1, kPoseReplaces = 2;

// A mesh's rig is an array of uvec4: for each vertex its four joints (16 bits each) and weights (16 bits each), if
// it has a skin; then for each morph target and vertex the offsets of position, normal and tangent.
struct DeformJob {
  uint vertexCount;
  uint sourceVertices, sourceAttributes;  // The second may be kNone.
  uint targetVertices, targetAttributes;
  uint previousVertices;
  uint history;
  uint influences;  // In the rigs, or kNone.
  uint morphs;      // In the rigs.
  uint firstJoint;  // In the poses: three rows for each.
  uint jointCount;
  uint firstWeight;  // In the poses: a target's number and its weight for each.
  uint weightCount;
  uint sourceClusters, targetClusters, clusterCount;
  float handedness;      // -1 if the skin mirrors the whole mesh, which is then drawn with the other winding.
  uint updatedVertices;  // In the poses: a position and a normal for each. Or kNone.
};

SHARED_END
#endif

#pragma once

#include "animation/mixer.hpp"
#include "scene/animated_properties.hpp"
#include "scene/loaded_model.hpp"

namespace sconce {

class SceneState;

/// One Deformation, and the instances that share it.
struct Deformer {
  struct Part {
    SlotRef instance;
    const PoseBounds* bounds = nullptr;
  };
  std::uint32_t skin = kNone;
  std::uint32_t firstWeight = 0;  ///< Where its morph weights start in the pose.
  std::shared_ptr<Deformation> deformation;
  std::vector<Part> parts;
};

/// How far from its own node a placed model can show, in any pose that its clips can give.
struct Reach {
  float geometry = 0;  ///< In the placed model's units. Infinite where it is not known.
  float light = 0;     ///< Metres more, for the lights that it carries.
};

struct NodeJoint {
  std::uint32_t source = 0;  ///< The file's node.
  std::uint32_t joint = 0;
};

/// Takes the place of what the clips give a joint.
struct JointOverride {
  JointPose local;
  std::uint32_t joint = 0;
};

struct PlacementState {
  LoadedModel* model = nullptr;
  std::uint32_t root = kNone;
  std::vector<std::uint32_t> nodes;  ///< By the file's node; kNone once removed.
  std::vector<SlotRef> copyNodes;    ///< One for each copy of EXT_mesh_gpu_instancing.
  std::vector<SlotRef> instances;
  std::map<std::string, SlotRef> addedNodes;  ///< By the look.

  Mixer mixer;
  AnimatedProperties properties;
  PlainPose unanimated;                  ///< The rest pose with the program's edits.
  std::vector<JointBlock> editedBlocks;  ///< Its joints in blocks. Empty while they are the rig's, which copies share.
  std::vector<float> morphWeights;       ///< As last posed.
  std::vector<Deformer> deformers;
  std::vector<JointOverride> overrides;  ///< Until the next advance. The last for a joint counts.
  /// The joints whose nodes are written with every pose: those that carry something or have a matrix. The others are
  /// written lazily, when they are asked for, since a crowd's nodes are far more memory than its skin matrices.
  std::vector<NodeJoint> eagerJoints;

  Reach reach;
  bool reachKnown = false;
  bool unbounded = false;  ///< A level, or a model with nodes that have left it: it has no useful reach.
  bool stale = false;      ///< Its nodes and deformations are behind its mixer.
  bool jointsEdited = false;
  bool eagerJointsKnown = false;
  bool lazyNodesStale = false;  ///< Only the nodes of `eagerJoints` have the last pose.
};

/// Makes a model's nodes, and all that stands on them. Returns the placement's index.
std::uint32_t placeModel(SceneState& scene, LoadedModel& model, const Transform& transform);

/// Throws if removing the node would take a joint away from a skinned instance that stays.
void checkNoSkinNeeds(const SceneState& scene, std::uint32_t node);

}  // namespace sconce

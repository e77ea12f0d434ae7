#pragma once

#include <string>
#include <vector>

#include "animation/pose.hpp"
#include "assets/model_data.hpp"

namespace sconce {

/// The part of a model that can be posed. Its "joints" are all the nodes of a small model; of a level they are only
/// those that are animated, skinned or morphed, and their ancestors. Parents come first.
struct Rig {
  struct Joint {
    std::uint32_t node = 0;
    std::uint32_t parent = kNone;
    std::uint32_t firstWeight = 0, weightCount = 0;  ///< Its morph weights in a Pose.
    bool inSkeleton = false;                         ///< A skin's joint, a skinned node, or above one.
  };
  struct Skin {
    std::vector<std::uint32_t> joints;
    std::vector<Matrix> inverseBinds;
    std::vector<MatrixBlock> inverseBindBlocks;
  };

  std::vector<Joint> joints;
  std::vector<std::string> names;           ///< By joint.
  std::vector<std::uint32_t> weightJoints;  ///< The joint of each morph weight.
  std::vector<std::uint32_t> skeleton;      ///< The joints that are in a skeleton.
  std::vector<Skin> skins;
  Pose rest;

  /// The joints that its skins use, parents first.
  [[nodiscard]] std::vector<std::uint32_t> skinJoints() const;
  /// Whether a joint is `top` or below it.
  [[nodiscard]] bool isWithin(std::uint32_t joint, std::uint32_t top) const;
  /// kNone if the node cannot be posed.
  [[nodiscard]] std::uint32_t jointOf(std::uint32_t node) const;
};

Rig buildRig(const ModelData& model);

}  // namespace sconce

#pragma once

#include <span>
#include <vector>

#include "animation/joint_block.hpp"
#include "mesh/mesh_geometry.hpp"

namespace sconce {

/// Bounds a deformed mesh without visiting its vertices. A skinned vertex is a weighted mean of where its joints
/// take it, so it stays within the joints' boxes, each moved by its joint.
struct PoseBounds {
  struct JointBox {
    Float4 center, halfSize;  ///< Around the vertices that the joint moves, in the mesh's space.
    std::uint32_t joint;      ///< kNone for the vertices that no joint moves.
  };
  /// The boxes of one block of the skin's joints.
  struct BoxBlock {
    VectorBlock center, halfSize;
    Mask4 lanes{};  ///< The joints that have a box.
    std::uint32_t block = 0;
  };
  std::vector<JointBox> boxes;  ///< In the order of their joints.
  std::vector<BoxBlock> blocks;
  std::vector<Aabb> morphOffsets;  ///< Around each target's offsets.
  float morphReach = 0;            ///< The farthest that weights of up to 1 can move a vertex.
};

PoseBounds buildPoseBounds(const MeshGeometry& mesh, bool skinned);

Aabb posedBounds(const PoseBounds& bounds, std::span<const MatrixBlock> joints, std::span<const float> morphWeights);

}  // namespace sconce

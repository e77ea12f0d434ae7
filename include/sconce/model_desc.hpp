#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <sconce/math.hpp>
#include <sconce/mesh_desc.hpp>
#include <sconce/surface.hpp>

// Skeletons, skins and clips from code.

namespace sconce {

/// One joint of a skeleton.
struct JointDesc {
  std::string name = {};
  int parent = -1;           ///< The index of an earlier joint, or -1.
  Transform transform = {};  ///< At rest, relative to the parent.
  /// From the space of the skinned meshes to the joint's. Empty: they are in the model's space, in the rest pose.
  std::optional<Mat4> inverseBind = {};
};

/// The joints that move a vertex. Their weights are scaled to sum to 1; with none it stays with the model.
struct VertexWeights {
  std::array<std::uint16_t, 4> joints = {};  ///< Indices in ModelDesc::joints.
  std::array<float, 4> weights = {};
};

/// A mesh of a model, with a material of its own.
struct PartDesc {
  MeshDesc mesh = {};
  Surface surface = {};
  std::vector<VertexWeights> skin = {};  ///< One for each position. Empty: the mesh is rigid.
  int joint = -1;                        ///< The joint in whose space a rigid mesh is, or -1 for the model's.
};

/// What Scene::buildModel makes a model of.
struct ModelDesc {
  std::string name = {};  ///< For messages.
  std::vector<JointDesc> joints = {};
  std::vector<PartDesc> parts = {};  ///< Model::materials has their materials, in this order.
};

/// How a value goes from one key to the next, as in glTF. A cubic key has three values: its in-tangent, its value
/// and its out-tangent.
enum class Interpolation { kStep, kLinear, kCubic };

/// The keys of one joint, relative to its parent. Each list of values is empty, or has one for each time.
struct JointKeys {
  std::string joint = {};
  std::vector<float> times = {};  ///< Seconds from 0 up, in order.
  std::vector<Vec3> positions = {};
  std::vector<Quat> rotations = {};
  std::vector<Vec3> scales = {};
  std::vector<float> morphWeights = {};  ///< Here a value is a weight for each morph target of the node's mesh.
  Interpolation interpolation = Interpolation::kLinear;
};

/// A clip, which lasts until its last key. A joint may be listed again, for values at other times.
struct ClipDesc {
  std::string name = {};
  std::vector<JointKeys> keys = {};
};

}  // namespace sconce

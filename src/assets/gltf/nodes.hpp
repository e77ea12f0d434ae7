#pragma once

#include "assets/gltf/node_tree.hpp"
#include "assets/model_data.hpp"

namespace sconce::gltf {

/// Fills `nodes` and `nodeDetails`; the model already holds its lights and cameras. Returns the file's meshes that
/// the nodes use, in the order in which they number them. A node's skin is still the file's index.
std::vector<std::uint32_t> readNodes(const Document& document, const NodeTree& tree, ModelData& model);

/// A rotation of unit length from four numbers; none at all if they are zero.
Quat unitRotation(std::span<const float, 4> numbers);

}  // namespace sconce::gltf

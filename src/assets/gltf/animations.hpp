#pragma once

#include "assets/gltf/node_tree.hpp"
#include "assets/model_data.hpp"

// Both need the model's nodes and meshes.

namespace sconce::gltf {

/// Fills `skins` with those in use, renumbers the nodes' skins to match, and checks the meshes' joints against them.
void readSkins(const Document& document, const NodeTree& tree, ModelData& model);

/// Fills `clips`, in the file's order. Channels of nodes that the model lacks are left out.
void readClips(const Document& document, const NodeTree& tree, ModelData& model);

}  // namespace sconce::gltf

#pragma once

#include <optional>

#include "assets/gltf/document.hpp"

namespace sconce::gltf {

/// The file's nodes as a checked forest, and those of them that the model will have.
struct NodeTree {
  std::vector<Json> nodes;             ///< The file's.
  std::vector<std::uint32_t> parents;  ///< By the file's index.
  std::vector<std::uint32_t> order;    ///< By the model's index: the file's. Depth first.
  std::vector<std::uint32_t> places;   ///< By the file's index: the model's, or kNone.
  /// The first of `order` are the scene. The rest are skeletons that it uses but does not list: they draw nothing.
  std::size_t sceneNodeCount = 0;
};

NodeTree readNodeTree(const Document& document, std::optional<int> scene);

}  // namespace sconce::gltf

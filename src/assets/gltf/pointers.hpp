#pragma once

#include <functional>
#include <map>

#include "assets/gltf/document.hpp"
#include "assets/gltf/node_tree.hpp"
#include "assets/model_data.hpp"

namespace sconce::gltf {

/// A JSON pointer of KHR_animation_pointer, as the list that it starts in, the index there, and the rest.
struct Pointer {
  std::string_view list, rest;
  std::uint32_t index = kNone;

  explicit Pointer(std::string_view text);
};

/// Turns pointers, but for those at transforms and weights, into property curves.
class PointerReader {
 public:
  /// Reads a channel's keys, with so many floats to a value.
  using ReadKeys = std::function<ChannelData(std::size_t width)>;

  PointerReader(const Document& document, const NodeTree& tree, const ModelData& model);

  /// False if it points at nothing that can be animated.
  bool add(const Pointer& pointer, const ReadKeys& readKeys, ClipData& clip);

 private:
  bool addToMaterial(const Pointer& pointer, const ReadKeys& readKeys, ClipData& clip) const;

  const Document& document_;
  const NodeTree& tree_;
  const ModelData& model_;
  std::vector<Json> materials_;
  std::multimap<std::uint32_t, std::uint32_t> lightNodes_, cameraNodes_;
};

}  // namespace sconce::gltf

#pragma once

#include "assets/gltf/buffers.hpp"
#include "assets/text.hpp"

namespace sconce::gltf {

/// An opened file, as the readers of its parts see it.
struct Document {
  Json root;
  Resources& resources;
  const Buffers& buffers;
  Warnings& warnings;
  std::function<void(float)> progress;  ///< As in LoadOptions.
};

/// A name is only a label, so one of the wrong type is dropped rather than refused.
inline std::string nameOf(Json object) {
  const Json name = object["name"];
  return name.isString() ? std::string(name.string()) : std::string();
}

/// For messages: "material 'brick'", or "material 3" if it has no name.
inline std::string labelOf(std::string_view kind, Json object, std::size_t index) {
  const std::string name = nameOf(object);
  return std::string(kind) + " " + (name.empty() ? std::to_string(index) : inQuotes(name));
}

}  // namespace sconce::gltf

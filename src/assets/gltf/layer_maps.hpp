#pragma once

#include <map>

#include "assets/model_data.hpp"

namespace sconce::gltf {

/// The images of KHR_materials_specular, clearcoat and sheen, or kNone.
struct LayerMaps {
  std::uint32_t specular = kNone, specularColor = kNone;
  std::uint32_t clearcoat = kNone, clearcoatRoughness = kNone;
  std::uint32_t sheenColor = kNone, sheenRoughness = kNone;
};

/// The G-buffer has no room for these maps, so their means go into the factors, which exporters leave at 1 beside a
/// map.
class LayerMeans {
 public:
  explicit LayerMeans(const std::vector<ImageData>& images) : images_(images) {}

  void apply(const LayerMaps& maps, Surface& surface);

 private:
  glm::vec4 meanOf(std::uint32_t image, bool srgb);

  const std::vector<ImageData>& images_;
  std::map<std::pair<std::uint32_t, bool>, glm::vec4> means_;
};

}  // namespace sconce::gltf

#include "render/gpu_scene/layer_table.hpp"

#include <algorithm>
#include <cmath>

#include "core/convert.hpp"

namespace sconce::render {

bool layersVary(const MaterialRecord& record) {
  if (!record.alive || record.surface.unlit) return false;
  const auto isSet = [](const MaterialRecord::Slot& slot) { return slot.texture != kNone; };
  // The base's normal map leaves the coat smooth.
  return record.surface.anisotropy > 0 || (record.surface.clearcoat > 0 && isSet(record.textures[kTextureNormal])) ||
         std::any_of(record.textures.begin() + kFirstLayerTexture, record.textures.end(), isSet);
}

bool hasLayers(const MaterialRecord& record) {
  const Surface& s = record.surface;
  const bool any = s.clearcoat > 0 || s.sheenColor != Color{0, 0, 0} || s.iridescence > 0 || s.diffuseTransmission > 0;
  return (record.alive && !s.unlit && any) || layersVary(record);
}

GpuLayers layerFactorsOf(const Surface& s) {
  const float rootOfF0 = (s.ior - 1) / (s.ior + 1);
  return {.tintedF0 = rootOfF0 * rootOfF0 * toGlm(s.specularColor),
          .sheenColor = toGlm(s.sheenColor),
          .sheenRoughness = s.sheenRoughness,
          .diffuseTransmissionColor = toGlm(s.diffuseTransmissionColor),
          .diffuseTransmission = s.diffuseTransmission,
          .clearcoat = s.clearcoat,
          .clearcoatRoughness = s.clearcoatRoughness,
          .clearcoatNormalScale = s.clearcoatNormalScale,
          .anisotropy = s.anisotropy,
          .anisotropyTurn = {std::cos(s.anisotropyRotation), std::sin(s.anisotropyRotation)},
          // Beyond these limits the film looks no different, and floats would overflow.
          .filmThickness = glm::min(vec2(s.iridescenceThicknessMin, s.iridescenceThicknessMax), 1e9F),
          .iridescence = s.iridescence,
          .filmIor = std::min(s.iridescenceIor, 1e3F)};
}

uint32_t LayerTable::allocate() {
  if (free_.empty()) return places_++;
  const uint32_t place = free_.back();
  free_.pop_back();
  return place;
}

}  // namespace sconce::render

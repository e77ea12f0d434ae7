#include "assets/gltf/layer_maps.hpp"

#include "assets/gltf/texels.hpp"

namespace sconce::gltf {

glm::vec4 LayerMeans::meanOf(std::uint32_t image, bool srgb) {
  const auto [entry, added] = means_.try_emplace({image, srgb});
  if (added) entry->second = meanTexel(image == kNone ? nullptr : images_[image].image.get(), srgb);
  return entry->second;
}

void LayerMeans::apply(const LayerMaps& maps, Surface& surface) {
  const auto tint = [&](Color& color, std::uint32_t image) {
    const glm::vec4 mean = meanOf(image, true);
    color = {color.r * mean.r, color.g * mean.g, color.b * mean.b};
  };
  tint(surface.specularColor, maps.specularColor);
  tint(surface.sheenColor, maps.sheenColor);
  surface.specular *= meanOf(maps.specular, false).a;
  surface.clearcoat *= meanOf(maps.clearcoat, false).r;
  surface.clearcoatRoughness *= meanOf(maps.clearcoatRoughness, false).g;
  surface.sheenRoughness *= meanOf(maps.sheenRoughness, false).a;
}

}  // namespace sconce::gltf

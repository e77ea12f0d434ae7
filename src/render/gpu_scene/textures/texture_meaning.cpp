#include "render/gpu_scene/textures/texture_meaning.hpp"

#include "render/gpu_scene/scene_types.h"

namespace sconce::render {

void TextureMeaning::include(const TextureMeaning& other) {
  plain = plain || other.plain;
  normals = normals || other.normals;
  masked = masked || other.masked;
  nearest = nearest || other.nearest;
  blended = blended || other.blended || (cutoff && other.cutoff && cutoff != other.cutoff);
  if (other.cutoff) cutoff = other.cutoff;
  if (blended) cutoff.reset();
}

TextureMeaning meaningOf(const MaterialRecord& material, std::uint32_t slot) {
  const Surface& surface = material.surface;
  TextureMeaning meaning{.srgb = ((kSrgbTextures >> slot) & 1) != 0,
                         .masked = slot == kTextureBaseColor && surface.alphaMode == AlphaMode::kMask,
                         .nearest = material.textures[slot].sampling.magnify == Filter::kNearest};
  if (slot == kTextureNormal || slot == kTextureClearcoatNormal) {
    meaning.normals = true;
  } else if (slot != kTextureBaseColor || surface.alphaMode == AlphaMode::kOpaque) {
    meaning.plain = true;
  } else if (meaning.masked && surface.alphaCutoff <= 0) {
    meaning.plain = meaning.blended = true;
  } else if (meaning.masked && surface.alphaCutoff <= surface.alpha) {
    meaning.cutoff = surface.alphaCutoff / surface.alpha;
  } else {
    meaning.blended = true;
  }
  return meaning;
}

}  // namespace sconce::render

#include "assets/textures/texture_meaning.hpp"

namespace sconce {

void TextureMeaning::include(const TextureMeaning& other) {
  plain = plain || other.plain;
  normals = normals || other.normals;
  masked = masked || other.masked;
  nearest = nearest || other.nearest;
  blended = blended || other.blended || (cutoff && other.cutoff && cutoff != other.cutoff);
  if (blended || other.cutoff) cutoff = blended ? std::nullopt : other.cutoff;
}

TextureMeaning meaningOf(const Surface& surface, TextureSlot slot, const Sampling& sampling) {
  using enum TextureSlot;
  TextureMeaning meaning{.srgb = isSrgb(slot),
                         .masked = slot == kBaseColor && surface.alphaMode == AlphaMode::kMask,
                         .nearest = sampling.magnify == Filter::kNearest};
  if (slot == kNormal || slot == kClearcoatNormal) {
    meaning.normals = true;
  } else if (slot != kBaseColor || surface.alphaMode == AlphaMode::kOpaque) {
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

}  // namespace sconce

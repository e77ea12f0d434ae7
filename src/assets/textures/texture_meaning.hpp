#pragma once

#include <optional>

#include <sconce/surface.hpp>

namespace sconce {

/// What a texture's texels mean to those who read it, which decides how its mip levels are made.
struct TextureMeaning {
  bool srgb = false;
  bool plain = false;           ///< Someone reads its channels as they are, whatever the alpha.
  bool normals = false;         ///< Someone reads it as a normal map.
  bool blended = false;         ///< Its alpha is a share, or is tested against several cutoffs.
  std::optional<float> cutoff;  ///< Otherwise, the one alpha from which masks pass.
  bool masked = false;          ///< Someone tests its alpha.
  bool nearest = false;         ///< Someone shows its texels one by one.

  /// Widens it to serve both. It never narrows, so a material that changes in each frame soon leaves it alone.
  void include(const TextureMeaning& other);

  [[nodiscard]] bool onlyNormals() const { return normals && !plain; }
  [[nodiscard]] bool alphaHides() const { return blended || cutoff.has_value(); }
  bool operator==(const TextureMeaning&) const = default;
};

constexpr bool isSrgb(TextureSlot slot) {
  using enum TextureSlot;
  return slot == kBaseColor || slot == kEmissive || slot == kSpecularColor || slot == kSheenColor ||
         slot == kDiffuseTransmissionColor;
}

TextureMeaning meaningOf(const Surface& surface, TextureSlot slot, const Sampling& sampling);

}  // namespace sconce

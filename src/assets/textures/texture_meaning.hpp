#pragma once

#include <optional>

#include <sconce/surface.hpp>

namespace sconce {

/// How materials use a texture, which decides how its mip levels are made.
struct TextureMeaning {
  bool srgb = false;
  bool plain = false;           ///< Its channels are read as they are, whatever the alpha.
  bool normals = false;         ///< It is read as a normal map.
  bool blended = false;         ///< Its alpha is blended, or is tested against several cutoffs.
  std::optional<float> cutoff;  ///< Otherwise, the one cutoff of its alpha tests.
  bool masked = false;          ///< It is alpha tested.
  bool nearest = false;         ///< It is magnified with nearest filtering.

  /// Takes the union of both uses. It never narrows, so a material that changes in each frame soon causes no more work.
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

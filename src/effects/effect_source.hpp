#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/geometry.hpp"

namespace sconce {

struct EffectParameter {
  std::string name;
  int components = 0;  ///< 0 for a texture.
  glm::vec4 initial{0};
};

/// What an effect's text says of itself.
struct EffectSource {
  std::vector<EffectParameter> parameters;
  bool movesVertices = false, changesSurface = false, drawsForward = false;
  bool discards = false;  ///< It may cut holes: by discarding, or through the alpha of a masked material.
  bool usesTime = false, hasHull = false;
  bool samplesData = false, samplesColor = false;  ///< It reads textures as they are, or as sRGB.
  bool differentiates = false;                     ///< It takes derivatives, or needs them to choose a mip level.
  float reach = 0;                                 ///< Metres that a vertex may move.

  /// Line for line the user's text, with uniforms made variables and all global names prefixed, so that they cannot
  /// clash with those of Sconce's own shaders, now or later. The function that loads the parameters follows.
  std::string glsl;

  [[nodiscard]] bool changesShadow() const { return !drawsForward && (movesVertices || discards); }
};

inline constexpr std::string_view kEffectPrefix = "effect_";

/// Throws Error(kBadFile) as "name:line: cause".
EffectSource parseEffect(std::string_view text, const std::string& name);

}  // namespace sconce

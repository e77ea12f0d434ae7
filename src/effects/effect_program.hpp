#pragma once

#include <filesystem>
#include <memory>

#include <sconce/load_options.hpp>

#include "effects/effect_source.hpp"

namespace sconce {

/// The renderer's shaders that an effect is compiled into.
enum class EffectStage { kVertex, kSurface, kTransparent, kShadow, kForward };
inline constexpr std::size_t kEffectStageCount = 5;

struct EffectProgram {
  std::string text;  ///< As the user wrote it.
  EffectSource source;
  /// For each stage: with textures in an atlas, then in a heap. The second is empty if the stage samples none, and both
  /// are for a stage that the effect leaves alone.
  std::array<std::vector<std::uint32_t>, 2 * kEffectStageCount> code;

  [[nodiscard]] const std::vector<std::uint32_t>& codeOf(EffectStage stage, bool textureHeap) const {
    const std::size_t first = 2 * static_cast<std::size_t>(stage);
    return textureHeap && !code[first + 1].empty() ? code[first + 1] : code[first];
  }
};

/// Reads GLSL, or what `compileEffect` wrote. Throws Error(kBadFile) with the file, and the line if there is one.
std::shared_ptr<const EffectProgram> loadEffectProgram(const std::filesystem::path& path,
                                                       const ReadCallback& read = {});

}  // namespace sconce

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
  std::array<std::vector<std::uint32_t>, kEffectStageCount> code;  ///< Empty for a stage that the effect leaves alone.

  [[nodiscard]] const std::vector<std::uint32_t>& codeOf(EffectStage stage) const {
    return code[static_cast<std::size_t>(stage)];
  }
};

/// Reads GLSL, or what `compileEffect` wrote. Throws Error(kBadFile) with the file, and the line if there is one.
std::shared_ptr<const EffectProgram> loadEffectProgram(const std::filesystem::path& path,
                                                       const ReadCallback& read = {});

}  // namespace sconce

#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace sconce {

struct EmbeddedSource {
  std::string_view path;  ///< As an #include names it.
  std::string_view text;
};

/// The renderer's GLSL, into which effects are compiled.
std::span<const EmbeddedSource> embeddedSources();

struct CompiledGlsl {
  std::vector<std::uint32_t> spirv;
  std::string error;  ///< The compiler's first message, if there is no code.
};

/// The stage follows from the name's extension. This runs shaderc's program glslc, so a game whose effects are all
/// precompiled needs no part of shaderc. (Debian 12's libshaderc lacks symbols, and cannot be loaded at run time.)
CompiledGlsl compileGlsl(const std::string& text, std::string_view name);

}  // namespace sconce

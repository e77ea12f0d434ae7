#include "effects/glsl_compiler.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <system_error>

#include "platform/process.hpp"

namespace sconce {
namespace {

/// With each #include replaced by the embedded file's text.
void appendExpanded(std::string& result, std::string_view text) {
  constexpr std::string_view kInclude = "#include \"";
  while (!text.empty()) {
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    const std::string_view path =
        line.starts_with(kInclude) ? line.substr(kInclude.size(), line.rfind('"') - kInclude.size()) : "";
    const auto source = std::ranges::find(embeddedSources(), path, &EmbeddedSource::path);
    if (source != embeddedSources().end()) {
      result.append("#line 1 \"").append(path).append("\"\n");
      appendExpanded(result, source->text);
    } else if (!line.starts_with("#version") || result.empty()) {
      result.append(line).append("\n");
    }
  }
}

}  // namespace

CompiledGlsl compileGlsl(const std::string& text, std::string_view name) {
  std::string expanded;
  appendExpanded(expanded, text);
  const char* stage = name.ends_with(".vert")   ? "-fshader-stage=vert"
                      : name.ends_with(".frag") ? "-fshader-stage=frag"
                                                : "-fshader-stage=comp";
  // Optimising also drops the resources that a shader declares and does not use.
  const std::array<std::string, 7> arguments{stage, "--target-env=vulkan1.2", "-O", "-w", "-o", "-", "-"};
  std::optional<platform::ProgramOutput> result;
  try {
    result = platform::runProgram("glslc", arguments, expanded);
  } catch (const std::system_error& error) {
    return {{}, error.what()};
  }
  if (!result) {
    return {{},
            "compiling it needs the program glslc (from the package glslc, or the Vulkan SDK); or precompile it with "
            "this version's 'sconce compile-effect'"};
  }
  const auto& [code, messages] = *result;
  if (code.empty() || !messages.empty())
    return {{}, messages.empty() ? "glslc failed" : messages.substr(0, messages.find_first_of("\r\n"))};
  std::vector<std::uint32_t> spirv(code.size() / 4);
  std::memcpy(spirv.data(), code.data(), 4 * spirv.size());
  return {std::move(spirv)};
}

}  // namespace sconce

#include "effects/effect_program.hpp"

#include <bit>
#include <utility>

#include <sconce/effect.hpp>

#include "assets/file_io.hpp"
#include "assets/text.hpp"
#include "core/checksum.hpp"
#include "core/parallel_for.hpp"
#include "effects/effect_package.hpp"
#include "effects/glsl_compiler.hpp"
#include "platform/paths.hpp"

namespace sconce {
namespace {

constexpr std::uint64_t kLargestFile = 16 << 20, kLargestText = 256 << 10;

constexpr std::array<std::string_view, kEffectStageCount> kHostShaders{
    "render/geometry/surface.vert", "render/passes/gbuffer/gbuffer.frag",
    "render/passes/transparency/collect_fragments.frag", "render/shadows/draw_pages.comp",
    "render/passes/transparency/draw_forward.glsl"};

std::string wholeShader(const EffectSource& source, std::string_view host, bool textureHeap) {
  std::string text = "#version 460\n#define EFFECT\n";
  text += textureHeap ? "#define TEXTURE_HEAP 1\n" : "#define TEXTURE_HEAP 0\n";
  if (host.ends_with(".frag")) text += "#define EFFECT_IN_FRAGMENT\n";
  if (source.differentiates) text += "#define EFFECT_DIFFERENTIATES\n";
  if (source.drawsForward) text += "#define EFFECT_FORWARD\n";
  if (source.movesVertices) text += "#define EFFECT_MOVES\n";
  if (source.changesSurface) text += "#define EFFECT_CHANGES\n";
  if (source.discards && source.changesSurface) text += "#define EFFECT_DISCARDS\n";
  // As bits, which no locale can misprint.
  text += "#define EFFECT_REACH uintBitsToFloat(" + std::to_string(std::bit_cast<std::uint32_t>(source.reach)) + "u)\n";
  return text + "#include \"render/material/effect_interface.glsl\"\n#line 1 \"effect\"\n" + source.glsl +
         "#include \"" + std::string(host) + "\"\n";
}

/// Changes with anything that would change an effect's code.
std::uint64_t fingerprintOf(const EffectSource& source) {
  std::uint64_t hash = checksumOf(wholeShader(source, "", false));
  for (const EmbeddedSource& shader : embeddedSources()) hash = checksumOf(shader.text, hash);
  return hash;
}

[[noreturn]] void failToCompile(const std::filesystem::path& path, std::string message) {
  for (std::size_t at = 0; (at = message.find(kEffectPrefix, at)) != std::string::npos;)
    message.erase(at, kEffectPrefix.size());
  constexpr std::string_view kOwn = "effect:";
  if (message.starts_with(kOwn)) {
    throw Error(ErrorCode::kBadFile, printable(platform::toUtf8(path) + message.substr(kOwn.size() - 1)));
  }
  // The fault showed in Sconce's own code, as when a function has the wrong parameters or a brace is left open.
  const std::size_t cause = message.find("error: ");
  failForFile(path, printable(cause == std::string::npos ? message : message.substr(cause)));
}

void compile(EffectProgram& program, const std::filesystem::path& path) {
  const EffectSource& source = program.source;
  const std::array<bool, kEffectStageCount> needed{true, !source.drawsForward, true, source.changesShadow(),
                                                   source.drawsForward};
  const bool samples = source.samplesData || source.samplesColor;
  const std::array<bool, kEffectStageCount> textured{samples, true, true, true, samples};
  std::array<CompiledGlsl, 2 * kEffectStageCount> results;
  parallelFor(results.size(), [&](std::size_t i) {
    const std::size_t stage = i / 2;
    const bool heap = i % 2 == 1;
    if (needed[stage] && (textured[stage] || !heap))
      results[i] = compileGlsl(wholeShader(source, kHostShaders[stage], heap), kHostShaders[stage]);
  });
  for (std::size_t i = 0; i < results.size(); ++i) {
    if (!results[i].error.empty()) failToCompile(path, results[i].error);
    program.code[i] = std::move(results[i].spirv);
  }
}

}  // namespace

std::shared_ptr<const EffectProgram> loadEffectProgram(const std::filesystem::path& path, const ReadCallback& read) {
  const Bytes file = readFile(path, kLargestFile, read);
  const bool precompiled = isEffectPackage(asText(file));
  EffectPackage package = precompiled ? unpackEffect(asText(file), path) : EffectPackage{std::string(asText(file))};
  if (package.text.size() > kLargestText) failForFile(path, "an effect's text may be 256 KB at most");
  if (package.text.find('\0') != std::string::npos) failForFile(path, "it is not UTF-8 text");

  auto program = std::make_shared<EffectProgram>();
  program->text = std::move(package.text);
  program->source = parseEffect(program->text, printable(platform::toUtf8(path)));
  if (precompiled && package.fingerprint == fingerprintOf(program->source)) {
    program->code = std::move(package.code);
  } else {
    compile(*program, path);
  }
  return program;
}

void compileEffect(const std::filesystem::path& source, const std::filesystem::path& output) {
  const std::shared_ptr<const EffectProgram> program = loadEffectProgram(source);
  std::error_code ignored;
  if (std::filesystem::equivalent(source, output, ignored)) failForFile(output, "the output would replace the source");
  const std::string bytes = packEffect({program->text, fingerprintOf(program->source), program->code});
  replaceFile(output, {reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()});
}

}  // namespace sconce

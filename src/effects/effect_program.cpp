// A precompiled effect, format 2, is little-endian:
//
//     "SCONCEFX"   the format, 4 bytes   the length of the GLSL, 4 bytes   the GLSL
//     a hash of the shaders it was compiled into, 8 bytes
//     for each entry of EffectProgram::code: its length in bytes, 4 bytes, and its SPIR-V
//     a hash of all before, 8 bytes
//
// The code is a cache of the GLSL. Whatever else changes, the first line's fields and the last hash must stay.
// Format 1 differs in the shaders alone, so it is read as any other version's file is: its GLSL is compiled again.

#include "effects/effect_program.hpp"

#include <bit>
#include <cstring>
#include <utility>

#include <sconce/effect.hpp>

#include "assets/file_io.hpp"
#include "assets/text.hpp"
#include "core/checksum.hpp"
#include "core/parallel_for.hpp"
#include "effects/glsl_compiler.hpp"
#include "platform/paths.hpp"

namespace sconce {
namespace {

static_assert(std::endian::native == std::endian::little);
constexpr std::string_view kMagic = "SCONCEFX";
constexpr std::uint32_t kFormat = 2;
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

struct PackageReader {
  const std::filesystem::path& path;
  std::string_view rest;

  std::string_view take(std::size_t count) {
    if (count > rest.size()) failForFile(path, "the precompiled effect is cut off or damaged");
    return std::exchange(rest, rest.substr(count)).substr(0, count);
  }
  template <class Number>
  Number number() {
    Number value{};
    std::memcpy(&value, take(sizeof(value)).data(), sizeof(value));
    return value;
  }
  std::string_view block() { return take(number<std::uint32_t>()); }
};

/// Returns whether its code is this version's.
bool readPackage(EffectProgram& program, std::string_view bytes, const std::filesystem::path& path) {
  const std::string_view body = bytes.substr(0, bytes.size() - sizeof(std::uint64_t));
  if (PackageReader{path, bytes.substr(body.size())}.number<std::uint64_t>() != checksumOf(body)) {
    failForFile(path, "the precompiled effect is cut off or damaged");
  }
  PackageReader reader{path, body};
  reader.take(kMagic.size());
  const auto format = reader.number<std::uint32_t>();
  program.text = reader.block();
  program.source = parseEffect(program.text, printable(platform::toUtf8(path)));
  if (format != kFormat || reader.number<std::uint64_t>() != fingerprintOf(program.source)) return false;
  for (std::vector<std::uint32_t>& words : program.code) {
    for (PackageReader code{path, reader.block()}; !code.rest.empty();) words.push_back(code.number<std::uint32_t>());
  }
  return true;
}

template <class Number>
void appendNumber(std::string& bytes, Number number) {
  bytes.append(reinterpret_cast<const char*>(&number), sizeof(number));
}

}  // namespace

std::shared_ptr<const EffectProgram> loadEffectProgram(const std::filesystem::path& path, const ReadCallback& read) {
  const std::optional<Bytes> file = read ? read(path) : readFile(path, kLargestFile);
  if (!file) failForFile(path, "there is no such file");
  const Bytes& bytes = *file;
  auto program = std::make_shared<EffectProgram>();
  if (asText(bytes).starts_with(kMagic)) {
    if (readPackage(*program, asText(bytes), path)) return program;
  } else {
    if (bytes.size() > kLargestText) failForFile(path, "an effect's text may be 256 KB at most");
    if (asText(bytes).find('\0') != std::string_view::npos) failForFile(path, "it is not UTF-8 text");
    program->text = asText(bytes);
    program->source = parseEffect(program->text, printable(platform::toUtf8(path)));
  }
  compile(*program, path);
  return program;
}

void compileEffect(const std::filesystem::path& source, const std::filesystem::path& output) {
  const std::shared_ptr<const EffectProgram> program = loadEffectProgram(source);
  std::error_code ignored;
  if (std::filesystem::equivalent(source, output, ignored)) failForFile(output, "the output would replace the source");
  std::string bytes(kMagic);
  appendNumber(bytes, kFormat);
  appendNumber(bytes, static_cast<std::uint32_t>(program->text.size()));
  bytes += program->text;
  appendNumber(bytes, fingerprintOf(program->source));
  for (const std::vector<std::uint32_t>& words : program->code) {
    appendNumber(bytes, static_cast<std::uint32_t>(4 * words.size()));
    for (const std::uint32_t word : words) appendNumber(bytes, word);
  }
  appendNumber(bytes, checksumOf(bytes));
  replaceFile(output, {reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()});
}

}  // namespace sconce

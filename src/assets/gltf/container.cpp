#include "assets/gltf/container.hpp"

#include <array>
#include <cstring>

#include <sconce/error.hpp>

#include "assets/limits.hpp"
#include "assets/text.hpp"
#include "platform/paths.hpp"

namespace sconce::gltf {
namespace {

using namespace std::string_view_literals;

constexpr std::size_t kHeaderBytes = 12, kChunkHeaderBytes = 8;

[[noreturn]] void fail(const std::string& cause) { throw Error(ErrorCode::kBadFile, cause); }

std::uint32_t wordAt(ByteSpan bytes, std::size_t offset) {
  std::uint32_t word = 0;
  std::memcpy(&word, &bytes[offset], sizeof word);
  return word;
}

std::string_view trimmed(std::string_view text) {
  constexpr auto kBlanks = " \t\r\n\0"sv;
  text = withoutByteOrderMark(text);
  text.remove_prefix(std::min(text.find_first_not_of(kBlanks), text.size()));
  return text.substr(0, text.find_last_not_of(kBlanks) + 1);
}

[[noreturn]] void failAsForeign(std::string_view text, const std::filesystem::path& path) {
  if (text.empty()) fail("the file is empty");
  if (isGitLfsPointer(text)) fail("this is a Git LFS pointer, not the model; run 'git lfs pull'");
  if (isUtf16(text)) fail("the text is UTF-16; save it as UTF-8");
  if (text.starts_with("PK\x03\x04")) fail("this is a ZIP archive; unpack it first");
  if (text.starts_with("<")) fail("this is HTML or XML, not glTF");
  if (text.starts_with("\x89PNG") || text.starts_with("\xFF\xD8")) fail("this is an image, not a glTF model");

  const std::string extension = lowerCase(platform::toUtf8(path.extension()));
  const auto has = [&](std::string_view part) { return text.find(part) != std::string_view::npos; };
  std::string kind;
  if (text.starts_with("Kaydara FBX") || text.starts_with("; FBX") || extension == ".fbx") {
    kind = "an FBX file";
  } else if (text.starts_with("BLENDER") || extension == ".blend") {
    kind = "a Blender .blend file";
  } else if (text.starts_with("v ") || has("\nv ") || has("mtllib ") || extension == ".obj") {
    kind = "a Wavefront OBJ file";
  } else {
    fail("this is not a glTF or GLB file");
  }
  fail("this is " + kind + ", not glTF; open it in Blender and export it as glTF 2.0");
}

void checkGlbHeader(ByteSpan start, std::uint64_t fileSize) {
  if (start.size() < kHeaderBytes + kChunkHeaderBytes) fail("the file is cut off inside its header");
  if (wordAt(start, 4) != 2) fail("GLB version " + std::to_string(wordAt(start, 4)) + " is not supported, only 2");
  if (wordAt(start, 8) > fileSize) {
    fail("the file is cut off: it has " + std::to_string(fileSize) + " of " + std::to_string(wordAt(start, 8)) +
         " bytes");
  }
  if (asText(start.subspan(16, 4)) != "JSON") fail("the GLB's first chunk is not JSON");
  limits::checkBytes(wordAt(start, kHeaderBytes), limits::kJsonBytes, "the JSON's size");
}

}  // namespace

void checkStart(ByteSpan start, std::uint64_t fileSize, const std::filesystem::path& path) {
  if (asText(start).starts_with("glTF")) {
    limits::checkBytes(fileSize, LoadLimits().fileBytes, "the file's size");
    return checkGlbHeader(start, fileSize);
  }
  const std::string_view text = trimmed(asText(start));
  const bool onlyBlanksSoFar = text.empty() && start.size() < fileSize;
  if (!text.starts_with('{') && !onlyBlanksSoFar) failAsForeign(text, path);
  limits::checkBytes(fileSize, limits::kJsonBytes, "the JSON's size");
}

Container openContainer(ByteSpan file) {
  if (!asText(file).starts_with("glTF")) return {trimmed(asText(file)), {}};
  checkGlbHeader(file, file.size());

  Container container;
  const std::size_t end = wordAt(file, 8);
  for (std::size_t offset = kHeaderBytes; offset + kChunkHeaderBytes <= end;) {
    const std::size_t length = wordAt(file, offset), data = offset + kChunkHeaderBytes;
    if (length > end - data) fail("the file is cut off: a GLB chunk runs past its end");
    if (offset == kHeaderBytes) container.json = trimmed(asText(file.subspan(data, length)));
    if (asText(file.subspan(offset + 4, 4)) == "BIN\0"sv) {
      container.binary = file.subspan(data, length);
      break;
    }
    offset = data + length;
  }
  return container;
}

}  // namespace sconce::gltf

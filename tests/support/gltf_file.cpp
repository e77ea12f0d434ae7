#include "support/gltf_file.hpp"

#include <gtest/gtest.h>
#include <spng.h>

#include <nlohmann/json.hpp>

#include "support/fuzz_seed.hpp"

namespace sconce::test {
namespace {

using nlohmann::json;

json parse(std::string text) {
  std::ranges::replace(text, '\'', '"');
  return json::parse(text);
}

std::string word(std::size_t value) { return bytesOf<std::uint32_t>({static_cast<std::uint32_t>(value)}); }

std::string base64(const std::string& bytes) {
  constexpr std::string_view kAlphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  const auto at = [&](std::size_t i) { return i < bytes.size() ? static_cast<std::uint8_t>(bytes[i]) : 0; };
  std::string text;
  for (std::size_t bit = 0; bit < 8 * bytes.size(); bit += 6) {
    text += kAlphabet[(at(bit / 8) << 8 | at(bit / 8 + 1)) >> (10 - bit % 8) & 63];
  }
  return text.append(-text.size() % 4, '=');
}

}  // namespace

struct GltfFile::Document {
  json root = parse(R"({'asset': {'version': '2.0'}, 'scenes': [{'nodes': [0]}], 'nodes': [{'mesh': 0}],
                        'meshes': [{'primitives': [{'attributes': {'POSITION': 0}}]}]})");
};

GltfFile::GltfFile(const std::vector<float>& positions) : document_(std::make_unique<Document>()) {
  addAccessor(positions, 3);
}
GltfFile::~GltfFile() = default;
GltfFile::GltfFile(GltfFile&&) noexcept = default;

GltfFile& GltfFile::set(const std::string& place, const std::string& value) {
  document_->root[json::json_pointer(place)] = parse(value);
  return *this;
}

int GltfFile::add(const std::string& list, const std::string& value) {
  json& items = document_->root[json::json_pointer(list)];
  items.push_back(parse(value));
  return static_cast<int>(items.size()) - 1;
}

int GltfFile::addView(const std::string& bytes) {
  const json view{{"buffer", 0}, {"byteOffset", buffer_.size()}, {"byteLength", bytes.size()}};
  buffer_.append(bytes).append(-bytes.size() % 4, '\0');
  set("/buffers/0/byteLength", static_cast<int>(buffer_.size()));
  return add("/bufferViews", view.dump());
}

int GltfFile::addAccessor(const std::string& bytes, int componentType, std::size_t numbers, int width,
                          bool normalized) {
  const std::string type = width == 1 ? "SCALAR" : width == 16 ? "MAT4" : "VEC" + std::to_string(width);
  const json accessor{{"bufferView", addView(bytes)},
                      {"componentType", componentType},
                      {"count", numbers / width},
                      {"type", type},
                      {"normalized", normalized}};
  return add("/accessors", accessor.dump());
}

GltfFile& GltfFile::setImage(const std::string& image) {
  set("/materials/0/pbrMetallicRoughness/baseColorTexture/index", 0).setInPrimitive("material", 0);
  return set("/textures/0/source", 0).set("/images/0", image);
}

GltfFile& GltfFile::embedImage(const std::string& bytes) {
  return setImage(json{{"bufferView", addView(keepAsSeed("image", bytes))}, {"mimeType", "image/png"}}.dump());
}

std::string GltfFile::glb(char jsonPadding, std::size_t spareBytes) const {
  std::string text = document_->root.dump();
  text.append(4 - text.size() % 4, jsonPadding);
  const std::string binary = buffer_ + std::string(spareBytes, '\0');
  const std::string chunks = word(text.size()) + "JSON" + text + word(binary.size()) + "BIN" + '\0' + binary;
  return "glTF" + word(2) + word(12 + chunks.size()) + chunks;
}

std::string GltfFile::gltf(const std::string& bufferUri) const {
  json root = document_->root;
  root["buffers"][0]["uri"] = bufferUri.empty() ? "data:application/octet-stream;base64," + base64(buffer_) : bufferUri;
  return root.dump(1);
}

ModelData loadQuietly(const std::filesystem::path& path, LoadOptions options) {
  if (!options.log) options.log = [](LogLevel, std::string_view) {};
  return loadGltf(path, options);
}

ModelData load(const std::string& bytes, LoadOptions options) {
  keepAsSeed("gltf", bytes);
  options.read = [&](const std::filesystem::path& path) {
    return path == "model.glb" ? std::optional(std::vector<std::uint8_t>(bytes.begin(), bytes.end())) : std::nullopt;
  };
  return loadQuietly("model.glb", options);
}

std::string refusalOf(const std::function<void()>& call) {
  try {
    call();
  } catch (const Error& error) {
    EXPECT_EQ(error.code(), ErrorCode::kBadFile) << error.what();
    return error.what();
  }
  ADD_FAILURE() << "nothing was refused";
  return {};
}

std::string encodePng(Size size, int colorType, int bitDepth, const std::string& samples, bool taggedSrgb) {
  const std::unique_ptr<spng_ctx, decltype(&spng_ctx_free)> context(spng_ctx_new(SPNG_CTX_ENCODER), spng_ctx_free);
  spng_ihdr header{static_cast<std::uint32_t>(size.width), static_cast<std::uint32_t>(size.height),
                   static_cast<std::uint8_t>(bitDepth), static_cast<std::uint8_t>(colorType)};
  spng_set_option(context.get(), SPNG_ENCODE_TO_BUFFER, 1);
  spng_set_ihdr(context.get(), &header);
  if (taggedSrgb) {
    spng_set_srgb(context.get(), 0);
    spng_set_gama(context.get(), 1 / 2.2);
  }
  int status = spng_encode_image(context.get(), samples.data(), samples.size(), SPNG_FMT_PNG, SPNG_ENCODE_FINALIZE);
  EXPECT_EQ(status, 0);
  std::size_t length = 0;
  const std::unique_ptr<void, decltype(&free)> memory(spng_get_png_buffer(context.get(), &length, &status), free);
  return {static_cast<const char*>(memory.get()), length};
}

}  // namespace sconce::test

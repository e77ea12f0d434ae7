#include "assets/gltf/textures.hpp"

#include <algorithm>

#include "assets/codecs/codec.hpp"
#include "assets/limits.hpp"
#include "assets/texture_source.hpp"
#include "core/parallel_for.hpp"

namespace sconce::gltf {
namespace {

// OpenGL's codes, which glTF uses.
constexpr std::uint32_t kNearest = 9728, kLinear = 9729, kNearestMipmapNearest = 9984;
constexpr std::uint32_t kLinearMipmapNearest = 9985, kNearestMipmapLinear = 9986;
constexpr std::uint32_t kClampToEdge = 33071, kMirroredRepeat = 33648;

Wrap readWrap(Json json) {
  return json.whole() == kClampToEdge ? Wrap::kClamp : json.whole() == kMirroredRepeat ? Wrap::kMirror : Wrap::kRepeat;
}

Sampling readSampling(Json info, Json sampler) {
  Sampling sampling{readWrap(sampler["wrapS"]), readWrap(sampler["wrapT"])};
  if (sampler["magFilter"].whole() == kNearest) sampling.magnify = Filter::kNearest;
  const std::uint32_t minify = sampler["minFilter"].whole();
  if (minify == kNearest || minify == kNearestMipmapNearest || minify == kNearestMipmapLinear) {
    sampling.minify = Filter::kNearest;
  }
  sampling.mipmaps = minify != kNearest && minify != kLinear;
  if (minify == kLinearMipmapNearest) sampling.mipFilter = Filter::kNearest;
  if (minify == kNearestMipmapLinear) sampling.mipFilter = Filter::kLinear;

  const Json transform = info.extension("KHR_texture_transform");
  sampling.uvSet = static_cast<int>(std::min(transform["texCoord"].whole(info["texCoord"].whole()), 255U));
  sampling.offset = std::bit_cast<Vec2>(transform["offset"].numbers<2>({0, 0}));
  sampling.rotation = transform["rotation"].number();
  sampling.scale = std::bit_cast<Vec2>(transform["scale"].numbers<2>({1, 1}));
  return sampling;
}

}  // namespace

Textures::Textures(const Document& document)
    : document_(document),
      textures_(document.root["textures"].items()),
      samplers_(document.root["samplers"].items()),
      images_(document.root["images"].items()),
      requestOfImage_(images_.size(), kNone) {}

MaterialData::Slot Textures::request(Json info) {
  if (!info) return {};
  const Json texture = textures_[info.need("index").index(textures_.size())];
  const std::uint32_t sampler = texture["sampler"].index(samplers_.size());
  const Json webp = texture.extension("EXT_texture_webp")["source"], core = texture["source"];
  const Json plain = webp && (hasCodec(Codec::kWebp) || !core) ? webp : core;
  const Json basis = texture.extension("KHR_texture_basisu")["source"], source = basis ? basis : plain;
  if (!source) {
    document_.warnings.add("texture " + info["index"].text() + " has no image that can be read, and is left out");
    return {};
  }
  const std::uint32_t wanted = requestImage(source.index(images_.size()), basis ? plain.index(images_.size()) : kNone);
  return {wanted, readSampling(info, sampler == kNone ? Json() : samplers_[sampler])};
}

Textures::Request Textures::fetchImage(std::uint32_t index) const {
  const Json image = images_[index], view = image["bufferView"];
  const std::string_view uri = image["uri"].string();
  Request wanted{nameOf(image), labelOf("image", image, index), {}};
  if (view) {
    wanted.source.bytes = document_.buffers.view(view);
  } else {
    wanted.source = document_.resources.fetch(uri);
    const bool isFile = !uri.starts_with("data:");
    if (isFile && wanted.source.bytes) wanted.label = "image " + inQuotes(uri);
    if (isFile && wanted.name.empty()) wanted.name = uri;
  }
  return wanted;
}

std::uint32_t Textures::requestImage(std::uint32_t index, std::uint32_t fallback) {
  std::uint32_t& known = requestOfImage_[index];
  if (known != kNone) return known;

  Request wanted = fetchImage(index);
  if (fallback != index) wanted.fallback = fallback;
  known = static_cast<std::uint32_t>(requests_.size());
  if (wanted.source.bytes) known = requestByContent_.try_emplace(asText(*wanted.source.bytes), known).first->second;
  if (known == requests_.size()) requests_.push_back(std::move(wanted));
  return known;
}

void Textures::Request::lose(const Error& error) {
  source = {{}, error.what()};
  lacksCodec = dynamic_cast<const MissingCodec*>(&error) != nullptr;
}

void Textures::checkSizes() {
  const LoadLimits& most = document_.resources.limits();
  std::uint64_t totalBytes = 0;
  for (Request& wanted : requests_) {
    Size size;
    try {
      if (wanted.source.bytes) size = encodedTextureSize(*wanted.source.bytes);
    } catch (const Error& error) {
      wanted.lose(error);
    }
    limits::check(std::max(size.width, size.height), most.imageSide, "the longer side of " + wanted.label);
    totalBytes += std::uint64_t{4} * size.width * size.height;
  }
  limits::checkBytes(totalBytes, most.imageBytes, "the size of the decoded images");
}

void Textures::decodeMissing(std::vector<ImageData>& images) {
  checkSizes();
  parallelFor(images.size(), [&](std::size_t i) {
    const Resources::Fetched& source = requests_[i].source;
    if (images[i].image || !source.bytes) return;
    try {
      const ByteSpan file = *source.bytes;
      const TextureData data = decodeTexture(file);
      images[i] = {requests_[i].name, std::make_shared<TextureSource>(Bytes(file.begin(), file.end()), data.size),
                   hashTexture(data)};
    } catch (const Error& error) {
      requests_[i].lose(error);
    }
  });
}

std::vector<ImageData> Textures::decode() {
  std::vector<ImageData> images(requests_.size());
  decodeMissing(images);
  bool fellBack = false;
  for (std::size_t i = 0; i < images.size(); ++i) {
    Request& wanted = requests_[i];
    if (images[i].image || wanted.fallback == kNone) continue;
    document_.warnings.add(wanted.label + ": " + wanted.source.problem + "; its fallback is used");
    wanted = fetchImage(wanted.fallback);
    fellBack = true;
  }
  if (fellBack) decodeMissing(images);
  for (std::size_t i = 0; i < images.size(); ++i) {
    if (images[i].image) continue;
    const std::string problem = requests_[i].label + ": " + requests_[i].source.problem;
    if (requests_[i].lacksCodec) throw Error(ErrorCode::kBadFile, problem);
    document_.warnings.add(problem + "; a placeholder is used");
  }
  return images;
}

ImageData makeImageData(std::string name, Image image) {
  auto source = std::make_shared<const TextureSource>(std::move(image), true);
  const std::uint64_t hash = hashTexture(source->data());
  return {std::move(name), std::move(source), hash};
}

}  // namespace sconce::gltf

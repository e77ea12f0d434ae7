#include "assets/gltf/textures.hpp"

#include "assets/decode_image.hpp"
#include "assets/limits.hpp"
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

/// An image with a damaged header loses its bytes, and has no size.
Size sizeOrDrop(Resources::Fetched& source) {
  try {
    if (source.bytes) return encodedImageSize(*source.bytes);
  } catch (const Error& error) {
    source = {{}, error.what()};
  }
  return {};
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
  const Json source = sourceOf(texture);
  if (!source) {
    document_.warnings.add("texture " + info["index"].text() + " has no image that can be read, and is left out");
    return {};
  }
  return {requestImage(source.index(images_.size())),
          readSampling(info, sampler == kNone ? Json() : samplers_[sampler])};
}

Json Textures::sourceOf(Json texture) const {
  if (const Json webp = texture.extension("EXT_texture_webp")["source"]) return webp;
  const Json source = texture["source"], basis = texture.extension("KHR_texture_basisu");
  if (basis && (!source || source.text() == basis["source"].text())) {
    texture.fail(
        "KHR_texture_basisu (KTX2) is not supported, and the texture has no fallback image; convert the file with "
        "'gltf-transform ktxdecompress IN OUT', or export it with PNG, JPEG or WebP images");
  }
  if (basis) document_.warnings.add("KHR_texture_basisu is not supported; the fallback images are used");
  return source;
}

std::uint32_t Textures::requestImage(std::uint32_t index) {
  std::uint32_t& known = requestOfImage_[index];
  if (known != kNone) return known;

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

  known = static_cast<std::uint32_t>(requests_.size());
  if (wanted.source.bytes) known = requestByContent_.try_emplace(asText(*wanted.source.bytes), known).first->second;
  if (known == requests_.size()) requests_.push_back(std::move(wanted));
  return known;
}

void Textures::checkSizes() {
  std::uint64_t totalBytes = 0;
  for (Request& wanted : requests_) {
    const Size size = sizeOrDrop(wanted.source);
    limits::check(std::max(size.width, size.height), limits::kImageSide, "the longer side of " + wanted.label);
    totalBytes += std::uint64_t{4} * size.width * size.height;
  }
  limits::checkBytes(totalBytes, limits::kImageBytes, "the size of the decoded images");
}

std::vector<ImageData> Textures::decode() {
  checkSizes();
  std::vector<ImageData> images(requests_.size());
  parallelFor(images.size(), [&](std::size_t i) {
    Request& wanted = requests_[i];
    try {
      if (wanted.source.bytes) images[i] = makeImageData(wanted.name, decodeImage(*wanted.source.bytes));
    } catch (const Error& error) {
      wanted.source.problem = error.what();
    }
  });
  for (std::size_t i = 0; i < images.size(); ++i) {
    if (images[i].image) continue;
    document_.warnings.add(requests_[i].label + ": " + requests_[i].source.problem + "; a placeholder is used");
  }
  return images;
}

ImageData makeImageData(std::string name, Image image) {
  const std::uint64_t hash = hashImage(image);
  return {std::move(name), std::make_shared<const Image>(std::move(image)), hash};
}

}  // namespace sconce::gltf

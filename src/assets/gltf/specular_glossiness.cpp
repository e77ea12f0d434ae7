#include "assets/gltf/specular_glossiness.hpp"

#include <cmath>

#include <glm/gtc/color_space.hpp>

#include "assets/gltf/texels.hpp"
#include "assets/gltf/textures.hpp"
#include "assets/texture_source.hpp"
#include "core/convert.hpp"

namespace sconce::gltf {
namespace {

constexpr float kDielectricReflectance = 0.04F;

float largest(const glm::vec3& color) { return std::max({color.r, color.g, color.b}); }
float brightness(const glm::vec3& color) { return std::sqrt(glm::dot(color * color, {0.299F, 0.587F, 0.114F})); }

struct Metal {
  glm::vec3 baseColor;
  float metallic;
};

/// With m metallic, k the dielectric reflectance and b the base colour, the two models agree where
///   diffuse * (1 - max(specular)) = b * (1 - k) * (1 - m)  and  specular = k * (1 - m) + b * m.
/// Eliminating b leaves a quadratic in m.
Metal solveMetal(const glm::vec3& diffuse, const glm::vec3& specular) {
  constexpr float k = kDielectricReflectance;
  const glm::vec3 scattered = diffuse * (1 - largest(specular)) / (1 - k);
  const float linear = brightness(scattered) + brightness(specular) - 2 * k, constant = k - brightness(specular);
  if (constant >= -1e-6F) return {glm::min(scattered, 1.0F), 0};
  const float m = std::clamp((std::sqrt(linear * linear - 4 * k * constant) - linear) / (2 * k), 0.0F, 1.0F);
  // The sum of the two equations gives b without dividing by m or 1 - m.
  return {glm::clamp(scattered + specular - k * (1 - m), 0.0F, 1.0F), m};
}

std::uint8_t toByte(float value) { return static_cast<std::uint8_t>(std::lround(std::clamp(value, 0.0F, 1.0F) * 255)); }

}  // namespace

std::uint64_t convertSpecularGlossiness(const SpecularGlossiness& source, MaterialData& material,
                                        std::vector<ImageData>& images) {
  Surface& surface = material.surface;
  MaterialData::Slot& baseSlot = material.textures[static_cast<std::size_t>(TextureSlot::kBaseColor)];
  const auto decoded = [&](std::uint32_t image) {
    return image != kNone && images[image].image ? std::make_unique<Image>(images[image].image->image()) : nullptr;
  };
  const std::unique_ptr<Image> diffuseImage = decoded(baseSlot.image), specularImage = decoded(source.texture.image);
  const glm::vec3 diffuse = toGlm(surface.baseColor), specular = toGlm(source.specular);
  surface.specular = std::min(1.0F, largest(specular) / kDielectricReflectance);

  if (const Metal metal = solveMetal(diffuse, specular); !specularImage && (!diffuseImage || metal.metallic == 0)) {
    surface.baseColor = {metal.baseColor.r, metal.baseColor.g, metal.baseColor.b};
    surface.metallic = metal.metallic;
    surface.roughness = 1 - source.glossiness;
    return 0;
  }

  Size size;
  for (const Image* image : {diffuseImage.get(), specularImage.get()}) {
    if (image) size = {std::max(size.width, image->size.width), std::max(size.height, image->size.height)};
  }
  const std::size_t byteCount = std::size_t{4} * size.width * size.height;
  Image base{size, Bytes(byteCount)}, metallicRoughness{size, Bytes(byteCount, 255)};
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) {
      const glm::vec4 color = texelAt(diffuseImage.get(), x, y, size), gloss = texelAt(specularImage.get(), x, y, size);
      const Metal metal = solveMetal(diffuse * glm::vec3(color), specular * glm::vec3(gloss));
      const std::size_t at = 4 * (static_cast<std::size_t>(y) * size.width + x);
      const glm::vec3 encoded = glm::convertLinearToSRGB(metal.baseColor);
      for (int k = 0; k < 3; ++k) base.rgba[at + k] = toByte(encoded[k]);
      base.rgba[at + 3] = toByte(color.a);
      metallicRoughness.rgba[at + 1] = toByte(1 - source.glossiness * gloss.a);
      metallicRoughness.rgba[at + 2] = toByte(metal.metallic);
    }
  }

  const Sampling sampling = diffuseImage ? baseSlot.sampling : source.texture.sampling;
  const auto first = static_cast<std::uint32_t>(images.size());
  images.push_back(makeImageData(material.name + " base colour", std::move(base)));
  images.push_back(makeImageData(material.name + " metallic-roughness", std::move(metallicRoughness)));
  baseSlot = {first, sampling};
  material.textures[static_cast<std::size_t>(TextureSlot::kMetallicRoughness)] = {first + 1, sampling};
  surface.baseColor = {};
  surface.metallic = surface.roughness = 1;
  return 2 * byteCount;
}

}  // namespace sconce::gltf

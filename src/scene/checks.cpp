#include "scene/checks.hpp"

#include <array>
#include <charconv>
#include <cmath>

#include "assets/bc/levels.hpp"
#include "core/rounding.hpp"

namespace sconce {
namespace {

constexpr std::size_t kMaxNamesListed = 200;

/// The same in every locale.
std::string text(double value) {
  std::array<char, 32> digits{};
  return {digits.data(),
          std::to_chars(digits.data(), digits.data() + digits.size(), value, std::chars_format::general, 6).ptr};
}

}  // namespace

void refuse(const std::string& reason) { throw Error(ErrorCode::kInvalidArgument, reason); }

std::string listOfNames(std::span<const std::string> names) {
  std::string list;
  std::size_t count = 0;
  for (const std::string& other : names) {
    if (!other.empty() && ++count <= kMaxNamesListed) list.append(count == 1 ? "" : ", ").append(other);
  }
  if (count > kMaxNamesListed) list += " and " + std::to_string(count - kMaxNamesListed) + " more";
  return list;
}

void refuseName(std::string_view kind, std::string_view name, std::string_view source,
                std::span<const std::string> known) {
  const std::string list = listOfNames(known);
  refuse(std::string(source) + ": no " + std::string(kind) + " is named '" + std::string(name) + "'; " +
         (list.empty() ? "it has none with a name" : "there are: " + list));
}

void checkRange(double value, std::string_view what, double min, double max) {
  if (value >= min && value <= max) return;
  std::string rule = max < kMaxFloat ? "finite and at most " + text(max) : "finite";
  if (min > -kMaxFloat)
    rule = max < kMaxFloat ? "from " + text(min) + " to " + text(max) : "finite and at least " + text(min);
  refuse(std::string(what) + " must be " + rule + ", not " + text(value));
}

void checkPositive(double value, std::string_view what) {
  if (!(value > 0 && value <= kMaxFloat)) refuse(std::string(what) + " must be finite and above 0, not " + text(value));
}

void check(Vec3 vector, std::string_view what) {
  for (const float value : {vector.x, vector.y, vector.z}) checkRange(value, what);
}

void check(Color color, std::string_view what) {
  for (const float value : {color.r, color.g, color.b}) checkRange(value, what, 0);
}

void check(const Box& box, std::string_view what) {
  check(box.min, what);
  check(box.max, what);
  if (box.min.x > box.max.x || box.min.y > box.max.y || box.min.z > box.max.z)
    refuse(std::string(what) + ": its min must not pass its max");
}

void check(const Sphere& sphere) {
  check(sphere.center, "a sphere's center");
  checkRange(sphere.radius, "a sphere's radius", 0);
}

void check(const Ray& ray, float maxDistance) {
  check(ray.origin, "a ray's origin");
  check(ray.direction, "a ray's direction");
  if (ray.direction == Vec3{}) refuse("a ray's direction must not be 0");
  if (!(maxDistance >= 0)) refuse("a ray's maxDistance must be at least 0");
}

void check(const Pulse& pulse) {
  checkRange(pulse.depth, "a pulse's depth", 0, 1);
  checkRange(pulse.frequency, "a pulse's frequency", 0);
  checkRange(pulse.phase, "a pulse's phase");
}

void check(const Transform& transform) {
  check(transform.position, "a position");
  check(transform.scale, "a scale");
  const Quat& q = transform.rotation;
  checkRange(std::sqrt(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w), "the length of a rotation", 1e-6);
}

void check(const Mat4& matrix) {
  const std::array<float, 16>& m = matrix.elements;
  for (const float value : m) checkRange(value, "a matrix element");
  // A matrix that the host has inverted is only nearly affine.
  if (std::abs(m[3]) + std::abs(m[7]) + std::abs(m[11]) + std::abs(m[15] - 1) > 1e-4F) {
    refuse("a matrix's last row must be (0, 0, 0, 1): elements are column-major, with the translation in 12 to 14");
  }
}

void check(const Lens& lens) {
  checkEnum(lens.projection, Projection::kOrthographic, "a lens's projection");
  checkRange(lens.verticalFov, "a lens's verticalFov");
  checkRange(lens.height, "a lens's height");
  if (lens.projection == Projection::kPerspective) {
    checkRange(lens.verticalFov, "a lens's verticalFov, in radians,", 1e-6, 3.1415);
    checkPositive(lens.nearPlane, "a lens's nearPlane");
  } else {
    checkPositive(lens.height, "a lens's height");
    checkRange(lens.nearPlane, "a lens's nearPlane");
    checkRange(lens.farPlane, "an orthographic lens's farPlane");
  }
  if (!(lens.farPlane > lens.nearPlane)) refuse("a lens's farPlane must be beyond its nearPlane");
}

double accepted(double value, std::string_view what, double min, double max) {
  value = withinRange(value, min, max).value_or(value);
  checkRange(value, what, min, max);
  return value;
}

Color accepted(Color color, std::string_view what, double max) {
  for (float* channel : {&color.r, &color.g, &color.b}) *channel = accepted(*channel, what, 0, max);
  return color;
}

LightDesc accepted(LightDesc light) {
  checkEnum(light.type, LightType::kSphere, "a light's type");
  check(light.transform);
  light.color = accepted(light.color, "a light's color");
  light.intensity = accepted(light.intensity, "a light's intensity", 0);
  light.range = accepted(light.range, "a light's range", 0);
  light.outerCone = accepted(light.outerCone, "a light's outerCone, in radians,", 0, 1.5708);
  light.innerCone = accepted(light.innerCone, "a light's innerCone, in radians,", 0, light.outerCone);
  checkPositive(light.shadowPriority, "a light's shadowPriority");
  light.sourceRadius = accepted(light.sourceRadius, "a light's sourceRadius", 0);
  light.fogScale = accepted(light.fogScale, "a light's fogScale", 0, 1e6);
  for (const float side : {light.size.x, light.size.y}) checkRange(side, "a light's size", 1e-4, 1e4);
  return light;
}

Fog accepted(Fog fog) {
  checkEnum(fog.shape, FogShape::kSphere, "a fog's shape");
  fog.density = accepted(fog.density, "a fog's density", 0, 1e9);
  fog.albedo = accepted(fog.albedo, "a fog's albedo", 1);
  fog.softness = accepted(fog.softness, "a fog's softness", 0, 1);
  fog.noise = accepted(fog.noise, "a fog's noise", 0, 1);
  checkPositive(fog.noiseSize, "a fog's noiseSize");
  check(fog.drift, "a fog's drift");
  return fog;
}

DecalDesc accepted(DecalDesc decal) {
  decal.opacity = accepted(decal.opacity, "a decal's opacity", 0, 1);
  decal.color = accepted(decal.color, "a decal's color", 0, 1);
  decal.normal = accepted(decal.normal, "a decal's normal", 0, 1);
  decal.roughness = accepted(decal.roughness, "a decal's roughness", 0, 1);
  decal.emission = accepted(decal.emission, "a decal's emission", 0, 1);
  decal.fadeEnd = accepted(decal.fadeEnd, "a decal's fadeEnd, in radians,", 0, 3.1416);
  decal.fadeStart = accepted(decal.fadeStart, "a decal's fadeStart, in radians,", 0, decal.fadeEnd);
  if (!(decal.lifetime > 0)) refuse("a decal's lifetime must be above 0, not " + text(decal.lifetime));
  decal.fadeSeconds = accepted(decal.fadeSeconds, "a decal's fadeSeconds", 0);
  return decal;
}

Surface accepted(Surface surface) {
  surface.baseColor = accepted(surface.baseColor, "a surface's baseColor");
  surface.emissive = accepted(surface.emissive, "a surface's emissive");
  surface.specularColor = accepted(surface.specularColor, "a surface's specularColor");
  surface.attenuationColor = accepted(surface.attenuationColor, "a surface's attenuationColor");
  surface.sheenColor = accepted(surface.sheenColor, "a surface's sheenColor");
  checkEnum(surface.alphaMode, AlphaMode::kAdditive, "a surface's alphaMode");
  surface.alpha = accepted(surface.alpha, "a surface's alpha", 0, 1);
  surface.metallic = accepted(surface.metallic, "a surface's metallic", 0, 1);
  surface.roughness = accepted(surface.roughness, "a surface's roughness", 0, 1);
  checkRange(surface.normalScale, "a surface's normalScale");
  surface.occlusionStrength = accepted(surface.occlusionStrength, "a surface's occlusionStrength", 0, 1);
  surface.alphaCutoff = accepted(surface.alphaCutoff, "a surface's alphaCutoff", 0);
  if (surface.ior != 0) surface.ior = accepted(surface.ior, "a surface's ior, unless it is 0,", 1);
  surface.specular = accepted(surface.specular, "a surface's specular", 0, 1);
  surface.transmission = accepted(surface.transmission, "a surface's transmission", 0, 1);
  surface.thickness = accepted(surface.thickness, "a surface's thickness", 0);
  if (!(surface.attenuationDistance > 0)) refuse("a surface's attenuationDistance must be above 0");
  surface.dispersion = accepted(surface.dispersion, "a surface's dispersion", 0);
  surface.refractionStrength = accepted(surface.refractionStrength, "a surface's refractionStrength", 0);
  surface.clearcoat = accepted(surface.clearcoat, "a surface's clearcoat", 0, 1);
  surface.clearcoatRoughness = accepted(surface.clearcoatRoughness, "a surface's clearcoatRoughness", 0, 1);
  surface.sheenRoughness = accepted(surface.sheenRoughness, "a surface's sheenRoughness", 0, 1);
  checkRange(surface.clearcoatNormalScale, "a surface's clearcoatNormalScale");
  surface.anisotropy = accepted(surface.anisotropy, "a surface's anisotropy", 0, 1);
  checkRange(surface.anisotropyRotation, "a surface's anisotropyRotation");
  surface.iridescence = accepted(surface.iridescence, "a surface's iridescence", 0, 1);
  surface.iridescenceIor = accepted(surface.iridescenceIor, "a surface's iridescenceIor", 1);
  surface.iridescenceThicknessMin = accepted(surface.iridescenceThicknessMin, "a surface's iridescenceThicknessMin", 0);
  surface.iridescenceThicknessMax = accepted(surface.iridescenceThicknessMax, "a surface's iridescenceThicknessMax", 0);
  surface.diffuseTransmission = accepted(surface.diffuseTransmission, "a surface's diffuseTransmission", 0, 1);
  surface.diffuseTransmissionColor = accepted(surface.diffuseTransmissionColor, "a surface's diffuseTransmissionColor");
  return surface;
}

void check(const Sampling& sampling) {
  for (const Wrap wrap : {sampling.wrapU, sampling.wrapV}) checkEnum(wrap, Wrap::kMirror, "a sampling's wrap");
  for (const Filter filter : {sampling.magnify, sampling.minify, sampling.mipFilter.value_or(sampling.minify)})
    checkEnum(filter, Filter::kNearest, "a sampling's filter");
  checkRange(sampling.uvSet, "a sampling's uvSet", 0, 1);
  check(Vec3{sampling.offset.x, sampling.offset.y, 0.0F}, "a sampling's offset");
  check(Vec3{sampling.scale.x, sampling.scale.y, 0.0F}, "a sampling's scale");
  checkRange(sampling.rotation, "a sampling's rotation");
}

void check(const Image& image) {
  checkPositive(image.size.width, "an image's width");
  checkPositive(image.size.height, "an image's height");
  const std::size_t bytes = std::size_t{4} * image.size.width * image.size.height;
  if (image.rgba.size() != bytes) {
    refuse("an image of that size needs " + std::to_string(bytes) + " bytes, not " + std::to_string(image.rgba.size()));
  }
}

void check(const TextureData& data) {
  checkPositive(data.size.width, "a texture's width");
  checkPositive(data.size.height, "a texture's height");
  checkEnum(data.format, TextureFormat::kBc7, "a texture's format");
  if (const std::size_t maxLevels = bc::fullLevelCount(data.size);
      data.levels.empty() || data.levels.size() > maxLevels) {
    refuse("a texture of that size needs from 1 to " + std::to_string(maxLevels) + " levels, not " +
           std::to_string(data.levels.size()));
  }
  for (std::size_t level = 0; level < data.levels.size(); ++level) {
    const std::size_t bytes = bc::levelBytes(data.format, bc::levelSize(data.size, level));
    if (data.levels[level].size() == bytes) continue;
    refuse("level " + std::to_string(level) + " of the texture needs " + std::to_string(bytes) + " bytes, not " +
           std::to_string(data.levels[level].size()));
  }
}

}  // namespace sconce

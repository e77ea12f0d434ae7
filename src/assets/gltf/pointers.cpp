#include "assets/gltf/pointers.hpp"

#include <charconv>

namespace sconce::gltf {
namespace {

using Owner = Property::Owner;

constexpr float kHuge = 1e12F, kRightAngle = std::numbers::pi_v<float> / 2;
constexpr std::string_view kLightList = "/extensions/KHR_lights_punctual/lights";

struct Field {
  std::string_view path;
  std::size_t offset = 0, width = 1;
  float most = 1, least = 0;
  bool isLength = false;
};

constexpr auto kLightFields = std::to_array<Field>({
    {"color", offsetof(LightDesc, color), 3, kHuge},
    {"intensity", offsetof(LightDesc, intensity), 1, kHuge},
    {"range", offsetof(LightDesc, range), 1, 1e9F, 0, true},
    {"spot/innerConeAngle", offsetof(LightDesc, innerCone), 1, kRightAngle},
    {"spot/outerConeAngle", offsetof(LightDesc, outerCone), 1, kRightAngle},
});

constexpr auto kLensFields = std::to_array<Field>({
    {"perspective/yfov", offsetof(Lens, verticalFov), 1, 3.14F, 1e-4F},
    {"perspective/znear", offsetof(Lens, nearPlane), 1, kHuge, 1e-6F, true},
    {"perspective/zfar", offsetof(Lens, farPlane), 1, kHuge, 1e-6F, true},
    {"orthographic/ymag", offsetof(Lens, height), 1, kHuge, 1e-6F, true},
    {"orthographic/znear", offsetof(Lens, nearPlane), 1, kHuge, 0, true},
    {"orthographic/zfar", offsetof(Lens, farPlane), 1, kHuge, 1e-6F, true},
});

// Those of materials go by their last word or two, which no two extensions share.
constexpr auto kSurfaceFields = std::to_array<Field>({
    {"baseColorFactor", offsetof(Surface, baseColor), 4},
    {"metallicFactor", offsetof(Surface, metallic)},
    {"roughnessFactor", offsetof(Surface, roughness)},
    {"emissiveFactor", offsetof(Surface, emissive), 3, kHuge},
    {"alphaCutoff", offsetof(Surface, alphaCutoff)},
    {"normalTexture/scale", offsetof(Surface, normalScale), 1, kHuge, -kHuge},
    {"occlusionTexture/strength", offsetof(Surface, occlusionStrength)},
    {"ior", offsetof(Surface, ior), 1, kHuge, 1},
    {"specularFactor", offsetof(Surface, specular)},
    {"specularColorFactor", offsetof(Surface, specularColor), 3, kHuge},
    {"transmissionFactor", offsetof(Surface, transmission)},
    {"thicknessFactor", offsetof(Surface, thickness), 1, kHuge},
    {"attenuationColor", offsetof(Surface, attenuationColor), 3},
    {"attenuationDistance", offsetof(Surface, attenuationDistance), 1, kHuge, 1e-9F, true},
    {"dispersion", offsetof(Surface, dispersion), 1, kHuge},
    {"clearcoatFactor", offsetof(Surface, clearcoat)},
    {"clearcoatRoughnessFactor", offsetof(Surface, clearcoatRoughness)},
    {"clearcoatNormalTexture/scale", offsetof(Surface, clearcoatNormalScale), 1, kHuge, -kHuge},
    {"sheenColorFactor", offsetof(Surface, sheenColor), 3},
    {"sheenRoughnessFactor", offsetof(Surface, sheenRoughness)},
    {"anisotropyStrength", offsetof(Surface, anisotropy)},
    {"anisotropyRotation", offsetof(Surface, anisotropyRotation), 1, kHuge, -kHuge},
    {"iridescenceFactor", offsetof(Surface, iridescence)},
    {"iridescenceIor", offsetof(Surface, iridescenceIor), 1, kHuge, 1},
    {"iridescenceThicknessMinimum", offsetof(Surface, iridescenceThicknessMin), 1, kHuge},
    {"iridescenceThicknessMaximum", offsetof(Surface, iridescenceThicknessMax), 1, kHuge},
    {"diffuseTransmissionFactor", offsetof(Surface, diffuseTransmission)},
    {"diffuseTransmissionColorFactor", offsetof(Surface, diffuseTransmissionColor), 3},
});

constexpr auto kSamplingFields = std::to_array<Field>({
    {"KHR_texture_transform/offset", offsetof(Sampling, offset), 2, kHuge, -kHuge},
    {"KHR_texture_transform/rotation", offsetof(Sampling, rotation), 1, kHuge, -kHuge},
    {"KHR_texture_transform/scale", offsetof(Sampling, scale), 2, kHuge, -kHuge},
});

/// By TextureSlot.
constexpr std::array<std::string_view, kTextureSlotCount> kSlotNames{"baseColor",
                                                                     "metallicRoughness",
                                                                     "normal",
                                                                     "occlusion",
                                                                     "emissive",
                                                                     "transmission",
                                                                     "thickness",
                                                                     "specular",
                                                                     "specularColor",
                                                                     "clearcoat",
                                                                     "clearcoatRoughness",
                                                                     "clearcoatNormal",
                                                                     "sheenColor",
                                                                     "sheenRoughness",
                                                                     "anisotropy",
                                                                     "iridescence",
                                                                     "iridescenceThickness",
                                                                     "diffuseTransmission",
                                                                     "diffuseTransmissionColor"};

bool endsWithWords(std::string_view path, std::string_view words) {
  return path.ends_with(words) && (path.size() == words.size() || path[path.size() - words.size() - 1] == '/');
}

const Field* findField(std::span<const Field> fields, std::string_view path) {
  const auto found = std::ranges::find_if(fields, [&](const Field& field) { return endsWithWords(path, field.path); });
  return found == fields.end() ? nullptr : &*found;
}

std::shared_ptr<const ChannelData> shared(ChannelData keys) {
  return std::make_shared<const ChannelData>(std::move(keys));
}
std::shared_ptr<const ChannelData> constant(std::vector<float> value) {
  return shared({.times = {0}, .values = std::move(value)});
}

PropertyCurve curveOf(Owner owner, std::uint32_t object, const Field& field, std::shared_ptr<const ChannelData> keys) {
  return {
      {owner, object, 0, field.offset, field.width}, field.least, field.most, field.isLength, std::move(keys), nullptr};
}

/// A surface has one emission, of which a clip may animate the factor, the strength or both.
PropertyCurve& emissionCurve(std::uint32_t index, Json material, ClipData& clip) {
  PropertyCurve curve = curveOf(Owner::kSurface, index, *findField(kSurfaceFields, "emissiveFactor"), nullptr);
  const auto known = std::ranges::find(clip.properties, curve.property, &PropertyCurve::property);
  if (known != clip.properties.end()) return *known;
  const auto factor = material["emissiveFactor"].numbers<3>({});
  curve.keys = constant({factor.begin(), factor.end()});
  curve.gain = constant({material.extension("KHR_materials_emissive_strength")["emissiveStrength"].number(1)});
  return clip.properties.emplace_back(std::move(curve));
}

}  // namespace

Pointer::Pointer(std::string_view text) {
  list = text.starts_with(kLightList) ? kLightList : text.substr(0, text.find('/', 1));
  text.remove_prefix(std::min(list.size() + 1, text.size()));
  const char* end = std::from_chars(text.data(), text.data() + text.size(), index).ptr;
  text.remove_prefix(end - text.data());
  if (text.starts_with('/')) rest = text.substr(1);
}

PointerReader::PointerReader(const Document& document, const NodeTree& tree, const ModelData& model)
    : document_(document), tree_(tree), model_(model), materials_(document.root["materials"].items()) {
  for (std::uint32_t node = 0; node < model.nodes.size(); ++node) {
    if (model.nodes[node].light != kNone) lightNodes_.emplace(model.nodes[node].light, node);
    if (model.nodes[node].camera != kNone) cameraNodes_.emplace(model.nodes[node].camera, node);
  }
}

bool PointerReader::add(const Pointer& pointer, const ReadKeys& readKeys, ClipData& clip) {
  if (pointer.list == "/materials") return pointer.index < materials_.size() && addToMaterial(pointer, readKeys, clip);
  if (pointer.list == "/nodes") {
    if (pointer.index >= tree_.places.size() || pointer.rest != "extensions/KHR_node_visibility/visible") return false;
    const std::uint32_t node = tree_.places[pointer.index];
    if (node != kNone) clip.properties.push_back(curveOf(Owner::kVisibility, node, {}, shared(readKeys(1))));
    return true;
  }
  const bool isLight = pointer.list == kLightList;
  if (isLight ? pointer.index >= model_.lights.size()
              : pointer.list != "/cameras" || pointer.index >= model_.cameras.size())
    return false;
  // The width of a view follows from the picture's shape.
  if (pointer.rest == "perspective/aspectRatio" || pointer.rest == "orthographic/xmag") return true;
  const Field* field = isLight ? findField(kLightFields, pointer.rest) : findField(kLensFields, pointer.rest);
  if (field == nullptr) return false;
  PropertyCurve curve = curveOf(isLight ? Owner::kLight : Owner::kCamera, 0, *field, shared(readKeys(field->width)));
  if (field->path.ends_with("ymag")) curve.gain = constant({2});
  for (auto [user, end] = (isLight ? lightNodes_ : cameraNodes_).equal_range(pointer.index); user != end; ++user) {
    document_.buffers.reserveDecoded(2 * sizeof curve);
    curve.property.object = user->second;
    clip.properties.push_back(curve);
  }
  return true;
}

bool PointerReader::addToMaterial(const Pointer& pointer, const ReadKeys& readKeys, ClipData& clip) const {
  const bool strength = endsWithWords(pointer.rest, "emissiveStrength");
  if (strength || pointer.rest == "emissiveFactor") {
    PropertyCurve& curve = emissionCurve(pointer.index, materials_[pointer.index], clip);
    (strength ? curve.gain : curve.keys) = shared(readKeys(strength ? 1 : 3));
    return true;
  }
  if (pointer.rest.find("SpecularGlossiness") != std::string_view::npos) return false;
  if (const Field* field = findField(kSurfaceFields, pointer.rest)) {
    clip.properties.push_back(curveOf(Owner::kSurface, pointer.index, *field, shared(readKeys(field->width))));
    return true;
  }
  const Field* field = findField(kSamplingFields, pointer.rest);
  const std::string_view texture = pointer.rest.substr(0, pointer.rest.rfind("Texture/extensions/"));
  const auto* slot =
      std::ranges::find_if(kSlotNames, [&](std::string_view name) { return endsWithWords(texture, name); });
  if (field == nullptr || slot == kSlotNames.end()) return false;
  clip.properties.push_back(curveOf(Owner::kSampling, pointer.index, *field, shared(readKeys(field->width))));
  clip.properties.back().property.slot = slot - kSlotNames.begin();
  return true;
}

}  // namespace sconce::gltf

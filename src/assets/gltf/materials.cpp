#include "assets/gltf/materials.hpp"

#include "assets/gltf/specular_glossiness.hpp"
#include "assets/gltf/textures.hpp"
#include "assets/limits.hpp"

namespace sconce::gltf {
namespace {

/// Exporters write values a little out of range, so factors are clamped rather than refused.
constexpr float kLargestFactor = 1e12F;

float readUnit(Json json, float fallback) { return std::clamp(json.number(fallback), 0.0F, 1.0F); }
float readAmount(Json json, float fallback) { return std::clamp(json.number(fallback), 0.0F, kLargestFactor); }

Color readColor(Json json, float fallback, float most = 1, float scale = 1) {
  auto values = json.numbers<3>({fallback, fallback, fallback});
  for (float& value : values) value = std::clamp(value, 0.0F, most) * scale;
  return std::bit_cast<Color>(values);
}

MaterialData::Slot& slotOf(MaterialData& material, TextureSlot slot) {
  return material.textures[static_cast<std::size_t>(slot)];
}

class MaterialReader {
 public:
  MaterialReader(Json json, std::size_t index, Textures& textures, Warnings& warnings)
      : json_(json), label_(labelOf("material", json, index)), textures_(textures), warnings_(warnings) {}

  MaterialData read(std::optional<SpecularGlossiness>& glossy) {
    material_.name = nameOf(json_);
    if (const Json old = json_.extension("KHR_materials_pbrSpecularGlossiness")) {
      readBaseColor(old["diffuseFactor"], old["diffuseTexture"]);
      glossy = {readColor(old["specularFactor"], 1), readUnit(old["glossinessFactor"], 1),
                textures_.request(old["specularGlossinessTexture"])};
    } else {
      const Json pbr = json_["pbrMetallicRoughness"];
      readBaseColor(pbr["baseColorFactor"], pbr["baseColorTexture"]);
      surface_.metallic = readUnit(pbr["metallicFactor"], 1);
      surface_.roughness = readUnit(pbr["roughnessFactor"], 1);
      bind(TextureSlot::kMetallicRoughness, pbr["metallicRoughnessTexture"]);
    }
    readCommon();
    readGlass();
    readCoats();
    readGrainAndFilm();
    readDiffuseTransmission();
    return std::move(material_);
  }

 private:
  void bind(TextureSlot slot, Json info) { slotOf(material_, slot) = textures_.request(info); }

  void readBaseColor(Json factor, Json texture) {
    auto color = factor.numbers<4>({1, 1, 1, 1});
    for (float& value : color) value = std::clamp(value, 0.0F, 1.0F);
    surface_.baseColor = {color[0], color[1], color[2]};
    surface_.alpha = color[3];
    bind(TextureSlot::kBaseColor, texture);
  }

  void readCommon() {
    const float strength = readAmount(json_.extension("KHR_materials_emissive_strength")["emissiveStrength"], 1);
    surface_.emissive = readColor(json_["emissiveFactor"], 0, kLargestFactor, strength);
    surface_.normalScale = json_["normalTexture"]["scale"].number(1);
    surface_.occlusionStrength = readUnit(json_["occlusionTexture"]["strength"], 1);
    bind(TextureSlot::kNormal, json_["normalTexture"]);
    bind(TextureSlot::kOcclusion, json_["occlusionTexture"]);
    bind(TextureSlot::kEmissive, json_["emissiveTexture"]);

    const std::string_view mode = json_["alphaMode"].string("OPAQUE");
    surface_.alphaMode = mode == "MASK" ? AlphaMode::kMask : mode == "BLEND" ? AlphaMode::kBlend : AlphaMode::kOpaque;
    if (surface_.alphaMode == AlphaMode::kOpaque && mode != "OPAQUE") {
      warnings_.add(label_ + ": alpha mode " + inQuotes(mode) + " is unknown; it is drawn opaque");
    }
    surface_.alphaCutoff = readAmount(json_["alphaCutoff"], 0.5F);
    surface_.doubleSided = json_["doubleSided"].boolean();
    surface_.unlit = static_cast<bool>(json_.extension("KHR_materials_unlit"));
  }

  void readGlass() {
    surface_.ior = readAmount(json_.extension("KHR_materials_ior")["ior"], 1.5F);
    if (surface_.ior > 0 && surface_.ior < 1) {
      warnings_.add(label_ + ": an index of refraction below 1 is read as 1");
      surface_.ior = 1;
    }
    const Json transmission = json_.extension("KHR_materials_transmission");
    surface_.transmission = readUnit(transmission["transmissionFactor"], 0);
    bind(TextureSlot::kTransmission, transmission["transmissionTexture"]);

    const Json volume = json_.extension("KHR_materials_volume");
    surface_.thickness = readAmount(volume["thicknessFactor"], 0);
    bind(TextureSlot::kThickness, volume["thicknessTexture"]);
    surface_.attenuationColor = readColor(volume["attenuationColor"], 1);
    if (const float distance = volume["attenuationDistance"].number(surface_.attenuationDistance); distance > 0) {
      surface_.attenuationDistance = distance;
    } else {
      warnings_.add(label_ + ": the attenuation distance must be above 0; the volume absorbs nothing");
    }
    surface_.dispersion = readAmount(json_.extension("KHR_materials_dispersion")["dispersion"], 0);
  }

  /// So little depends on it that a broken one is no reason to refuse the model.
  void bindLayer(TextureSlot slot, Json layer, std::string_view key) {
    try {
      bind(slot, layer[key]);
    } catch (const Error& error) {
      warnings_.add(inQuotes(key) + " is left out: " + error.what());
    }
  }

  void readCoats() {
    const Json specular = json_.extension("KHR_materials_specular");
    surface_.specular = readUnit(specular["specularFactor"], 1);
    surface_.specularColor = readColor(specular["specularColorFactor"], 1, kLargestFactor);
    bindLayer(TextureSlot::kSpecular, specular, "specularTexture");
    bindLayer(TextureSlot::kSpecularColor, specular, "specularColorTexture");

    const Json clearcoat = json_.extension("KHR_materials_clearcoat");
    surface_.clearcoat = readUnit(clearcoat["clearcoatFactor"], 0);
    surface_.clearcoatRoughness = readUnit(clearcoat["clearcoatRoughnessFactor"], 0);
    bindLayer(TextureSlot::kClearcoat, clearcoat, "clearcoatTexture");
    bindLayer(TextureSlot::kClearcoatRoughness, clearcoat, "clearcoatRoughnessTexture");
    bindLayer(TextureSlot::kClearcoatNormal, clearcoat, "clearcoatNormalTexture");
    if (slotOf(material_, TextureSlot::kClearcoatNormal).image != kNone)
      surface_.clearcoatNormalScale = clearcoat["clearcoatNormalTexture"]["scale"].number(1);

    const Json sheen = json_.extension("KHR_materials_sheen");
    surface_.sheenColor = readColor(sheen["sheenColorFactor"], 0);
    surface_.sheenRoughness = readUnit(sheen["sheenRoughnessFactor"], 0);
    bindLayer(TextureSlot::kSheenColor, sheen, "sheenColorTexture");
    bindLayer(TextureSlot::kSheenRoughness, sheen, "sheenRoughnessTexture");
  }

  void readGrainAndFilm() {
    const Json grain = json_.extension("KHR_materials_anisotropy");
    surface_.anisotropy = readUnit(grain["anisotropyStrength"], 0);
    surface_.anisotropyRotation = grain["anisotropyRotation"].number(0);
    bindLayer(TextureSlot::kAnisotropy, grain, "anisotropyTexture");

    const Json film = json_.extension("KHR_materials_iridescence");
    surface_.iridescence = readUnit(film["iridescenceFactor"], 0);
    surface_.iridescenceIor = std::max(readAmount(film["iridescenceIor"], 1.3F), 1.0F);
    surface_.iridescenceThicknessMin = readAmount(film["iridescenceThicknessMinimum"], 100);
    surface_.iridescenceThicknessMax = readAmount(film["iridescenceThicknessMaximum"], 400);
    bindLayer(TextureSlot::kIridescence, film, "iridescenceTexture");
    bindLayer(TextureSlot::kIridescenceThickness, film, "iridescenceThicknessTexture");
  }

  void readDiffuseTransmission() {
    const Json through = json_.extension("KHR_materials_diffuse_transmission");
    surface_.diffuseTransmission = readUnit(through["diffuseTransmissionFactor"], 0);
    surface_.diffuseTransmissionColor = readColor(through["diffuseTransmissionColorFactor"], 1);
    bindLayer(TextureSlot::kDiffuseTransmission, through, "diffuseTransmissionTexture");
    bindLayer(TextureSlot::kDiffuseTransmissionColor, through, "diffuseTransmissionColorTexture");
  }

  Json json_;
  std::string label_;
  Textures& textures_;
  Warnings& warnings_;
  MaterialData material_;
  Surface& surface_ = material_.surface;
};

/// A mesh has two sets of coordinates. A material that names higher ones gets the first two that it uses.
UvLayout assignUvSets(MaterialData& material, Warnings& warnings) {
  std::vector<std::uint32_t> used;
  for (const MaterialData::Slot& slot : material.textures) {
    const auto set = static_cast<std::uint32_t>(slot.sampling.uvSet);
    if (slot.image != kNone && std::ranges::find(used, set) == used.end()) used.push_back(set);
  }
  UvLayout layout;
  if (!used.empty() && std::ranges::max(used) > 1) layout.sets = {used[0], used.size() > 1 ? used[1] : 0};
  for (MaterialData::Slot& slot : material.textures) {
    const auto found = std::ranges::find(layout.sets, static_cast<std::uint32_t>(slot.sampling.uvSet));
    if (slot.image != kNone && found == layout.sets.end()) {
      warnings.add("material " + inQuotes(material.name) + ": a texture on a third set of coordinates is left out");
    }
    if (slot.image == kNone || found == layout.sets.end()) {
      slot = {};
    } else {
      slot.sampling.uvSet = static_cast<int>(found - layout.sets.begin());
    }
  }
  // The last of these that the material has decides.
  for (const TextureSlot slot : {TextureSlot::kAnisotropy, TextureSlot::kClearcoatNormal, TextureSlot::kNormal}) {
    if (slotOf(material, slot).image != kNone) layout.normalMapSet = slotOf(material, slot).sampling.uvSet;
  }
  return layout;
}

/// Stands in for a lost image: grey checks for colour, and otherwise what disturbs the look least.
std::optional<Image> placeholderFor(TextureSlot slot) {
  if (slot == TextureSlot::kMetallicRoughness) return Image{{1, 1}, {255, 255, 0, 255}};
  if (slot == TextureSlot::kEmissive) return Image{{1, 1}, {0, 0, 0, 255}};
  if (slot != TextureSlot::kBaseColor) return std::nullopt;
  constexpr int kSide = 64, kCheck = 8;
  Image checks{{kSide, kSide}, {}};
  for (int i = 0; i < kSide * kSide; ++i) {
    const std::uint8_t grey = (i % kSide / kCheck + i / kSide / kCheck) % 2 == 0 ? 200 : 140;
    checks.rgba.insert(checks.rgba.end(), {grey, grey, grey, 255});
  }
  return checks;
}

/// Gives the model the images that its materials use, and placeholders for those that were lost.
void adoptImages(const std::vector<ImageData>& images, ModelData& model) {
  std::vector<std::uint32_t> places(images.size() + kTextureSlotCount, kNone);
  for (MaterialData& material : model.materials) {
    for (std::size_t use = 0; use < kTextureSlotCount; ++use) {
      std::uint32_t& image = material.textures[use].image;
      if (image == kNone) continue;
      const bool lost = !images[image].image;
      std::uint32_t& place = places[lost ? images.size() + use : image];
      if (place == kNone) {
        std::optional<Image> placeholder = lost ? placeholderFor(static_cast<TextureSlot>(use)) : std::nullopt;
        if (!lost || placeholder) place = static_cast<std::uint32_t>(model.images.size());
        if (!lost) model.images.push_back(images[image]);
        if (placeholder) model.images.push_back(makeImageData("placeholder", std::move(*placeholder)));
      }
      image = place;
    }
  }
}

}  // namespace

std::vector<UvLayout> readMaterials(const Document& document, ModelData& model) {
  const std::vector<Json> list = document.root["materials"].items();
  document.buffers.reserveDecoded(list.size() * sizeof(MaterialData));
  Textures textures(document);
  std::vector<std::optional<SpecularGlossiness>> glossy(list.size());
  for (std::size_t i = 0; i < list.size(); ++i) {
    model.materials.push_back(MaterialReader(list[i], i, textures, document.warnings).read(glossy[i]));
  }

  std::vector<ImageData> images = textures.decode();
  std::vector<UvLayout> layouts;
  std::uint64_t bakedBytes = 0;
  for (std::size_t i = 0; i < list.size(); ++i) {
    if (const auto& old = glossy[i]) bakedBytes += convertSpecularGlossiness(*old, model.materials[i], images);
    limits::checkBytes(bakedBytes, document.resources.limits().imageBytes,
                       "the size of the converted specular-glossiness images");
    layouts.push_back(assignUvSets(model.materials[i], document.warnings));
  }
  adoptImages(images, model);
  return layouts;
}

}  // namespace sconce::gltf

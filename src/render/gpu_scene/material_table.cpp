#include "render/gpu_scene/material_table.hpp"

#include <cmath>

#include "core/convert.hpp"
#include "render/common/frame_types.h"

namespace sconce::render {
namespace {

static_assert(kTextureCount == kTextureSlotCount);
static_assert([] {
  uint32_t bits = 0;
  for (uint32_t slot = 0; slot < kTextureCount; ++slot) bits |= isSrgb(static_cast<TextureSlot>(slot)) ? 1U << slot : 0;
  return bits;
}() == kSrgbTextures);

bool isMasked(const MaterialRecord& m) { return m.alive && m.surface.alphaMode == AlphaMode::kMask; }
bool glows(const MaterialRecord& record) { return record.alive && record.surface.emissive != Color{0, 0, 0}; }

bool maybeSmoothNonMetal(const MaterialRecord& record) {
  const Surface& surface = record.surface;
  if (!record.alive || surface.transmission > 0) return false;
  return record.textures[kTextureMetallicRoughness].texture != kNone || surface.clearcoat > 0 ||
         (surface.roughness < kSharpRoughness && surface.metallic < 1);
}

bool sameAlphaTest(const MaterialRecord& a, const MaterialRecord& b) {
  const auto &mapA = a.textures[kTextureBaseColor], &mapB = b.textures[kTextureBaseColor];
  return a.surface.alpha == b.surface.alpha && a.surface.alphaCutoff == b.surface.alphaCutoff &&
         mapA.texture == mapB.texture && mapA.sampling == mapB.sampling;
}

DrawState stateFor(const MaterialRecord& record) {
  if (!record.alive) return {};
  const Surface& surface = record.surface;
  return {.transparent = surface.transmission > 0 || surface.alphaMode == AlphaMode::kBlend ||
                         surface.alphaMode == AlphaMode::kAdditive,
          .masked = isMasked(record),
          // Refraction through a volume is computed at its front face, so its back faces are not drawn.
          .doubleSided = surface.doubleSided && !(surface.transmission > 0 && surface.thickness > 0),
          .layersVary = layersVary(record)};
}

Shadowing shadowingFor(const MaterialRecord& record, bool colored, const SceneData& scene, TextureTable& textures) {
  if (!stateFor(record).transparent) return Shadowing::kBlocks;
  const Surface& s = record.surface;
  const uint32_t colorMap = record.textures[kTextureBaseColor].texture;
  const bool clear = s.transmission == 1 && s.baseColor == Color() && s.metallic == 0 && !s.unlit && !colored &&
                     colorMap == kNone && record.textures[kTextureTransmission].texture == kNone &&
                     (s.thickness == 0 || s.attenuationColor == Color());
  if (clear || s.alphaMode == AlphaMode::kAdditive || (s.alphaMode == AlphaMode::kBlend && s.alpha == 0))
    return Shadowing::kNone;
  if (glows(record)) return Shadowing::kTintsAsABulb;
  const bool solid = s.transmission == 0 && s.alpha == 1 && !colored &&
                     (colorMap == kNone || textures.isOpaque(*scene.textures[colorMap].image));
  return solid ? Shadowing::kBlocks : Shadowing::kTints;
}

/// The Beer-Lambert coefficient, per metre. A channel whose attenuation colour is 0 is absorbed by any thickness.
vec3 absorptionOf(const Surface& surface) {
  if (std::isinf(surface.attenuationDistance)) return vec3(0);
  return glm::min(-glm::log(toGlm(surface.attenuationColor)) / std::max(surface.attenuationDistance, 1e-9F), 1e20F);
}

void addMaps(GpuMaterial& material, GpuLayers& layers, const MaterialRecord& record, const SceneData& scene,
             TextureTable& textures) {
  for (uint32_t i = 0; i < (material.layers == kNone ? kFirstLayerTexture : kTextureCount); ++i) {
    const auto& [texture, s] = record.textures[i];
    const bool srgb = ((kSrgbTextures >> i) & 1) != 0;
    const uvec2 handle = texture == kNone ? kNoTexture : textures.acquire(*scene.textures[texture].image, srgb, s);
    const float cosine = std::cos(s.rotation), sine = std::sin(s.rotation);
    (i < kFirstLayerTexture ? material.maps[i] : layers.maps[i - kFirstLayerTexture]) = {
        {cosine * s.scale.x, sine * s.scale.y, -sine * s.scale.x, cosine * s.scale.y},
        {s.offset.x, s.offset.y},
        handle};
    if (s.uvSet != 0) material.secondUvSets |= 1U << i;
    if (handle == kNoTexture || i == kTextureBaseColor) continue;
    if (i >= kFirstLayerTexture) layers.mapped |= 1U << i;
    material.flags |= kMaterialFurtherMapped | (i == kTextureEmissive ? kMaterialEmissiveMapped : 0);
  }
}

GpuMaterial factorsOf(const MaterialRecord& record) {
  const Surface& s = record.surface;
  const auto flag = [](bool set, uint32_t bit) { return set ? bit : 0; };
  const float rootOfF0 = (s.ior - 1) / (s.ior + 1);
  return {.baseColor = {toGlm(s.baseColor), s.alpha},
          .emissive = toGlm(s.emissive),
          .flags = flag(s.unlit, kMaterialUnlit) | flag(s.alphaMode == AlphaMode::kMask, kMaterialMasked) |
                   flag(s.alphaMode == AlphaMode::kBlend, kMaterialBlended) |
                   flag(s.alphaMode == AlphaMode::kAdditive, kMaterialAdditive) |
                   flag(stateFor(record).doubleSided, kMaterialTwoSided) |
                   flag(layersVary(record), kMaterialLayersVary | kMaterialFurtherMapped),
          .f0 = glm::min(rootOfF0 * rootOfF0 * toGlm(s.specularColor), 1.F) * s.specular,
          .f90 = s.specular,
          .metallic = s.metallic,
          .roughness = s.roughness,
          .normalScale = s.normalScale,
          .occlusionStrength = s.occlusionStrength,
          .alphaCutoff = s.alphaCutoff,
          .transmission = s.transmission,
          .absorption = absorptionOf(s),
          .thickness = s.thickness,
          .ior = s.ior,
          .dispersion = s.dispersion,
          .refractionStrength = s.refractionStrength};
}

}  // namespace

void MaterialTable::update(const Uploader& uploader, const SceneData& scene, const ChangeLog& log,
                           TextureTable& textures) {
  entries_.resize(scene.materials.size());
  restated_.clear();
  recast_.clear();
  for (const uint32_t index : log.materials.indices()) {
    const MaterialRecord& record = scene.materials[index];
    const DrawState state = stateFor(record);
    const std::array shadowing{shadowingFor(record, false, scene, textures),
                               shadowingFor(record, true, scene, textures)};
    const Entry old = std::exchange(entries_[index], {record, state, shadowing});
    maskedCount_ += static_cast<int>(isMasked(record)) - static_cast<int>(isMasked(old.record));
    varyingCount_ += static_cast<int>(state.layersVary) - static_cast<int>(old.state.layersVary);
    smoothCount_ += static_cast<int>(maybeSmoothNonMetal(record)) - static_cast<int>(maybeSmoothNonMetal(old.record));
    glowingCount_ += static_cast<int>(glows(record)) - static_cast<int>(glows(old.record));
    if (old.layers != kNone) layers_.release(old.layers);
    if (!record.alive) continue;

    GpuMaterial material = factorsOf(record);
    GpuLayers layers = layerFactorsOf(record.surface);
    material.layers = entries_[index].layers = hasLayers(record) ? layers_.allocate() : kNone;
    addMaps(material, layers, record, scene, textures);
    if (material.layers != kNone) layers_.set(material.layers, layers);
    table_.set(index, material);
    if (!old.record.alive) continue;

    const bool testedAlike =
        sameAlphaTest(record, old.record) && !log.textures.contains(record.textures[kTextureBaseColor].texture);
    if (shadowing != old.shadowing || state.masked != old.state.masked || (state.masked && !testedAlike))
      recast_.add(index);
    if (state != old.state || recast_.contains(index)) restated_.add(index);
  }
  table_.upload(uploader);
  layers_.upload(uploader);
}

uint32_t MaterialTable::features() const {
  return (maskedCount_ > 0 ? kFeatureMaskedCasters : 0) | (layers_.empty() ? 0 : kFeatureLayers);
}

}  // namespace sconce::render

#include "render/gpu_scene/material_table.hpp"

#include <cmath>

#include "core/convert.hpp"
#include "render/lights/light_types.h"

namespace sconce::render {
namespace {

static_assert(kTextureCount == kTextureSlotCount);

bool isMasked(const MaterialRecord& m) { return m.alive && m.surface.alphaMode == AlphaMode::kMask; }
bool glows(const MaterialRecord& record) { return record.alive && record.surface.emissive != Color{0, 0, 0}; }

bool isCoated(const MaterialRecord& m) {
  return m.alive && (m.surface.clearcoat > 0 || m.surface.sheenColor != Color{0, 0, 0});
}

bool sameAlphaTest(const MaterialRecord& a, const MaterialRecord& b) {
  const auto &mapA = a.textures[kTextureBaseColor], &mapB = b.textures[kTextureBaseColor];
  return a.surface.alpha == b.surface.alpha && a.surface.alphaCutoff == b.surface.alphaCutoff &&
         mapA.texture == mapB.texture && mapA.sampling == mapB.sampling;
}

gpu::SamplerDesc samplerOf(const Sampling& sampling) {
  constexpr std::array kWraps{VK_SAMPLER_ADDRESS_MODE_REPEAT, VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
                              VK_SAMPLER_ADDRESS_MODE_MIRRORED_REPEAT};
  const auto filter = [](Filter f) { return f == Filter::kLinear ? VK_FILTER_LINEAR : VK_FILTER_NEAREST; };
  const bool smooth = sampling.mipmaps && sampling.minify == Filter::kLinear && sampling.magnify == Filter::kLinear;
  return {filter(sampling.magnify),
          filter(sampling.minify),
          sampling.mipmaps,
          smooth,
          kWraps[static_cast<std::size_t>(sampling.wrapU)],
          kWraps[static_cast<std::size_t>(sampling.wrapV)]};
}

UvTransform transformOf(const Sampling& s) {
  const float cosine = std::cos(s.rotation), sine = std::sin(s.rotation);
  return {{cosine * s.scale.x, sine * s.scale.y, s.offset.x, s.uvSet},
          {-sine * s.scale.x, cosine * s.scale.y, s.offset.y, 0}};
}

GpuMaterial describe(const MaterialRecord& record) {
  const Surface& s = record.surface;
  const auto flag = [](bool set, uint32_t bit) { return set ? bit : 0; };
  const float f0 = (s.ior - 1) / (s.ior + 1);
  GpuMaterial material{
      .baseColor = {toGlm(s.baseColor), s.alpha},
      .emissive = toGlm(s.emissive),
      .flags = flag(s.unlit, kMaterialUnlit) | flag(s.alphaMode == AlphaMode::kMask, kMaterialMasked) |
               flag(s.alphaMode == AlphaMode::kBlend, kMaterialBlended) |
               flag(s.alphaMode == AlphaMode::kAdditive, kMaterialAdditive) |
               flag(record.textures[kTextureNormal].texture != kNone, kMaterialNormalMapped) |
               flag(record.textures[kTextureEmissive].texture != kNone, kMaterialEmissiveMapped),
      .f0 = glm::min(f0 * f0 * toGlm(s.specularColor), 1.F) * s.specular,
      .f90 = s.specular,
      .metallic = s.metallic,
      .roughness = s.roughness,
      .normalScale = s.normalScale,
      .occlusionStrength = s.occlusionStrength,
      .sheenColor = toGlm(s.sheenColor),
      .sheenRoughness = s.sheenRoughness,
      .clearcoat = s.clearcoat,
      .clearcoatRoughness = s.clearcoatRoughness,
      .alphaCutoff = s.alphaCutoff,
      .transmission = s.transmission,
      .absorption = -glm::log(glm::max(toGlm(s.attenuationColor), 1e-12F)) / std::max(s.attenuationDistance, 1e-9F),
      .thickness = s.thickness,
      .ior = s.ior,
      .dispersion = s.dispersion,
      .refractionStrength = s.refractionStrength,
      .alphaMap = kNone};
  for (std::size_t i = 0; i < kTextureCount; ++i) material.uv[i] = transformOf(record.textures[i].sampling);
  const Sampling& base = record.textures[kTextureBaseColor].sampling;
  material.alphaMapSampling = static_cast<uint32_t>(base.wrapU) | static_cast<uint32_t>(base.wrapV) << 2 |
                              static_cast<uint32_t>(base.magnify) << 4;
  return material;
}

}  // namespace

void MaterialState::bindMaps(gpu::Commands& commands) const {
  for (uint32_t i = 0; i < kTextureCount; ++i) commands.bind(kSlotTextures + i, *maps[i].image, maps[i].sampler);
}

MaterialState MaterialTable::stateOf(gpu::Commands& commands, const MaterialRecord& record) {
  if (!record.alive) return {};
  const Surface& surface = record.surface;
  MaterialState state{.transparent = surface.transmission > 0 || surface.alphaMode == AlphaMode::kBlend ||
                                     surface.alphaMode == AlphaMode::kAdditive,
                      .permutation = isMasked(record) ? 1U : 0U,
                      .masked = isMasked(record),
                      // A volume is bent through in one step, so its far side is not a layer.
                      .doubleSided = surface.doubleSided && !(surface.transmission > 0 && surface.thickness > 0)};
  // Software drivers take several times as long over an anisotropic sample, and blur it besides.
  const bool software = commands.device().isSoftware();
  for (uint32_t i = 0; i < kTextureCount; ++i) {
    const auto& [texture, sampling] = record.textures[i];
    gpu::SamplerDesc sampler = texture == kNone ? gpu::SamplerDesc{} : samplerOf(sampling);
    sampler.anisotropic = sampler.anisotropic && !software;
    state.maps[i] = {&textures_.image(commands, texture, i == kTextureBaseColor || i == kTextureEmissive),
                     commands.device().sampler(sampler)};
    if (texture != kNone) state.permutation = i == kTextureBaseColor ? 1 : 2;
  }
  return state;
}

MaterialTable::Changes MaterialTable::update(const Uploader& uploader, const SceneData& scene, const ChangeLog& log) {
  textures_.update(scene, log.textures);
  entries_.resize(scene.materials.size());
  Changes changes;
  for (const uint32_t index : log.materials.indices()) {
    const MaterialRecord& record = scene.materials[index];
    const Entry old = std::exchange(entries_[index], {record, stateOf(uploader.commands, record)});
    const MaterialState& state = entries_[index].state;
    maskedCount_ += static_cast<int>(isMasked(record)) - static_cast<int>(isMasked(old.record));
    coatedCount_ += static_cast<int>(isCoated(record)) - static_cast<int>(isCoated(old.record));
    glowingCount_ += static_cast<int>(glows(record)) - static_cast<int>(glows(old.record));
    changes.states = changes.states || state != old.state;
    if (!record.alive) continue;

    const uint32_t baseTexture = record.textures[kTextureBaseColor].texture;
    const bool testedAlike = sameAlphaTest(record, old.record) && !log.textures.contains(baseTexture);
    if (old.record.alive && (state.transparent != old.state.transparent || state.masked != old.state.masked ||
                             (state.masked && !testedAlike))) {
      changes.asCasters.push_back(index);
    }
    GpuMaterial material = describe(record);
    if (state.masked && baseTexture != kNone) {
      const TextureStore::AlphaMap& map = textures_.alphaMap(uploader.commands, baseTexture);
      material.alphaMap = map.words.first;
      material.alphaMapSize = map.size;
    }
    table_.set(index, material);
  }
  table_.upload(uploader);
  return changes;
}

void MaterialTable::bind(gpu::Commands& commands) {
  commands.bind(kSlotMaterials, table_.buffer());
  commands.bind(kSlotAlphaMaps, textures_.alphaMaps(commands));
}

uint32_t MaterialTable::features() const {
  return (maskedCount_ > 0 ? kFeatureMaskedCasters : 0) | (coatedCount_ > 0 ? kFeatureCoats : 0);
}

}  // namespace sconce::render

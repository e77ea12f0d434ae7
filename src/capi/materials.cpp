#include "capi/objects.hpp"

using namespace sconce;
using namespace sconce::capi;

namespace {

Surface withLayers(const sconce_layers* given, Surface surface) {
  const sconce_layers l = readSized(given, sconce_layers_defaults);
  surface.specular = l.specular;
  surface.specularColor = fromC(l.specular_color);
  surface.clearcoat = l.clearcoat;
  surface.clearcoatRoughness = l.clearcoat_roughness;
  surface.clearcoatNormalScale = l.clearcoat_normal_scale;
  surface.sheenColor = fromC(l.sheen_color);
  surface.sheenRoughness = l.sheen_roughness;
  surface.anisotropy = l.anisotropy;
  surface.anisotropyRotation = l.anisotropy_rotation;
  surface.iridescence = l.iridescence;
  surface.iridescenceIor = l.iridescence_ior;
  surface.iridescenceThicknessMin = l.iridescence_thickness_min;
  surface.iridescenceThicknessMax = l.iridescence_thickness_max;
  surface.diffuseTransmission = l.diffuse_transmission;
  surface.diffuseTransmissionColor = fromC(l.diffuse_transmission_color);
  surface.dispersion = l.dispersion;
  surface.normalScale = l.normal_scale;
  surface.occlusionStrength = l.occlusion_strength;
  return surface;
}

sconce_surface surfaceToC(const Surface& s) {
  return {.base_color = toC(s.baseColor),
          .alpha = s.alpha,
          .metallic = s.metallic,
          .roughness = s.roughness,
          .emissive = toC(s.emissive),
          .alpha_mode = static_cast<int32_t>(s.alphaMode),
          .alpha_cutoff = s.alphaCutoff,
          .double_sided = s.doubleSided,
          .unlit = s.unlit,
          .ior = s.ior,
          .transmission = s.transmission,
          .thickness = s.thickness,
          .refraction_strength = s.refractionStrength,
          .attenuation_color = toC(s.attenuationColor),
          .attenuation_distance = s.attenuationDistance};
}

sconce_layers layersToC(const Surface& s) {
  return {0,
          s.specular,
          toC(s.specularColor),
          s.clearcoat,
          s.clearcoatRoughness,
          s.clearcoatNormalScale,
          toC(s.sheenColor),
          s.sheenRoughness,
          s.anisotropy,
          s.anisotropyRotation,
          s.iridescence,
          s.iridescenceIor,
          s.iridescenceThicknessMin,
          s.iridescenceThicknessMax,
          s.diffuseTransmission,
          toC(s.diffuseTransmissionColor),
          s.dispersion,
          s.normalScale,
          s.occlusionStrength};
}

Sampling samplingOf(const sconce_sampling* given) {
  const sconce_sampling s = readSized(given, sconce_sampling_defaults);
  Sampling sampling{Wrap{s.wrap_u}, Wrap{s.wrap_v},  Filter{s.magnify}, Filter{s.minify}, s.mipmaps != 0,
                    s.uv_set,       fromC(s.offset), s.rotation,        fromC(s.scale)};
  if (s.mip_filter != SCONCE_FILTER_AS_MINIFY) sampling.mipFilter = Filter{s.mip_filter};
  return sampling;
}

sconce_sampling samplingToC(const Sampling& s) {
  const auto number = [](auto value) { return static_cast<int32_t>(value); };
  const int32_t mipFilter = s.mipFilter ? number(*s.mipFilter) : SCONCE_FILTER_AS_MINIFY;
  return {0,         number(s.wrapU), number(s.wrapV), number(s.magnify), number(s.minify), mipFilter,
          s.mipmaps, s.uvSet,         toC(s.offset),   s.rotation,        toC(s.scale)};
}

}  // namespace

Surface capi::surfaceOf(const sconce_surface* given, Surface surface) {
  const sconce_surface s = readSized(given, sconce_surface_defaults);
  surface.baseColor = fromC(s.base_color);
  surface.alpha = s.alpha;
  surface.metallic = s.metallic;
  surface.roughness = s.roughness;
  surface.emissive = fromC(s.emissive);
  surface.alphaMode = AlphaMode{s.alpha_mode};
  surface.alphaCutoff = s.alpha_cutoff;
  surface.doubleSided = s.double_sided != 0;
  surface.unlit = s.unlit != 0;
  surface.ior = s.ior;
  surface.transmission = s.transmission;
  surface.thickness = s.thickness;
  surface.refractionStrength = s.refraction_strength;
  surface.attenuationColor = fromC(s.attenuation_color);
  surface.attenuationDistance = s.attenuation_distance;
  return surface;
}

void sconce_surface_defaults(sconce_surface* surface, size_t size) { writeSized(surface, size, surfaceToC({})); }
void sconce_layers_defaults(sconce_layers* layers, size_t size) { writeSized(layers, size, layersToC({})); }
void sconce_sampling_defaults(sconce_sampling* sampling, size_t size) { writeSized(sampling, size, samplingToC({})); }

sconce_status sconce_material_add(sconce_scene* scene, const sconce_surface* surface, sconce_handle* material) {
  return produce(scene, material, [&](Scene& s, Numbering&) { return s.addMaterial(surfaceOf(surface)); });
}

sconce_status sconce_material_set(sconce_scene* scene, sconce_handle material, const sconce_surface* surface) {
  return withObject(scene, material,
                    [&](const Material& handle) { handle.setSurface(surfaceOf(surface, handle.surface())); });
}

sconce_status sconce_material_set_layers(sconce_scene* scene, sconce_handle material, const sconce_layers* layers) {
  return withObject(scene, material,
                    [&](const Material& handle) { handle.setSurface(withLayers(layers, handle.surface())); });
}

sconce_status sconce_material_set_texture(sconce_scene* scene, sconce_handle material, int32_t slot,
                                          sconce_handle texture) {
  return withObject(scene, material, [&](const Material& handle) {
    texture == 0 ? handle.clearTexture(TextureSlot{slot})
                 : handle.setTexture(TextureSlot{slot}, scene->objects->get<Texture>(texture));
  });
}

sconce_status sconce_material_get(sconce_scene* scene, sconce_handle material, sconce_surface* surface) {
  return withObject(scene, material, [&](const Material& m) { writeOut(surface, surfaceToC(m.surface())); });
}

sconce_status sconce_material_get_layers(sconce_scene* scene, sconce_handle material, sconce_layers* layers) {
  return withObject(scene, material, [&](const Material& m) { writeOut(layers, layersToC(m.surface())); });
}

sconce_status sconce_material_get_texture(sconce_scene* scene, sconce_handle material, int32_t slot,
                                          sconce_handle* texture) {
  return follow<Material>(scene, material, texture, [&](const Material& m) { return m.texture(TextureSlot{slot}); });
}

sconce_status sconce_material_set_sampling(sconce_scene* scene, sconce_handle material, int32_t slot,
                                           const sconce_sampling* sampling) {
  return withObject(scene, material, [&](const Material& m) {
    const Texture texture = m.texture(TextureSlot{slot});
    if (!texture.valid()) reject("the material has no texture in slot " + std::to_string(slot) + " to sample");
    m.setTexture(TextureSlot{slot}, texture, samplingOf(sampling));
  });
}

sconce_status sconce_material_get_sampling(sconce_scene* scene, sconce_handle material, int32_t slot,
                                           sconce_sampling* sampling) {
  return withObject(scene, material,
                    [&](const Material& m) { writeOut(sampling, samplingToC(m.sampling(TextureSlot{slot}))); });
}

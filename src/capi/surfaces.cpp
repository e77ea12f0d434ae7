// Meshes, materials, instances and effects.

#include "capi/objects.hpp"

using namespace sconce;
using namespace sconce::capi;

namespace {

template <class Element>
std::vector<Element> copied(const void* data, std::size_t count) {
  std::vector<Element> elements(data == nullptr ? 0 : count);
  if (!elements.empty()) std::memcpy(elements.data(), data, count * sizeof(Element));
  return elements;
}

Surface surfaceOf(const sconce_surface* given, Surface surface) {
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
  return surface;
}

EffectValue effectValueOf(const float* v, std::size_t count) {
  required(v, "the values");
  if (count < 1 || count > 4) reject("a parameter has from 1 to 4 values, not " + std::to_string(count));
  if (count == 1) return v[0];
  if (count == 2) return Vec2{v[0], v[1]};
  if (count == 3) return Vec3{v[0], v[1], v[2]};
  return Vec4{v[0], v[1], v[2], v[3]};
}

}  // namespace

void sconce_mesh_desc_defaults(sconce_mesh_desc* desc, size_t size) { writeSized(desc, size, {}); }

void sconce_surface_defaults(sconce_surface* surface, size_t size) {
  const Surface s;
  writeSized(
      surface, size,
      {0, toC(s.baseColor), s.alpha, s.metallic, s.roughness, toC(s.emissive), SCONCE_ALPHA_OPAQUE, s.alphaCutoff, 0, 0,
       s.ior, s.transmission, s.thickness, s.refractionStrength, toC(s.attenuationColor), s.attenuationDistance});
}

void sconce_layers_defaults(sconce_layers* layers, size_t size) {
  const Surface s;
  writeSized(
      layers, size,
      {0, s.specular, toC(s.specularColor), s.clearcoat, s.clearcoatRoughness, s.clearcoatNormalScale,
       toC(s.sheenColor), s.sheenRoughness, s.anisotropy, s.anisotropyRotation, s.iridescence, s.iridescenceIor,
       s.iridescenceThicknessMin, s.iridescenceThicknessMax, s.diffuseTransmission, toC(s.diffuseTransmissionColor)});
}

sconce_status sconce_mesh_add(sconce_scene* scene, const sconce_mesh_desc* desc, sconce_handle* mesh) {
  return produce(scene, mesh, [&](Scene& s, Numbering&) {
    const sconce_mesh_desc d = readSized(desc, sconce_mesh_desc_defaults);
    return s.addMesh({.positions = copied<Vec3>(required(d.positions, "the array of positions"), d.vertex_count),
                      .normals = copied<Vec3>(d.normals, d.vertex_count),
                      .uv0 = copied<Vec2>(d.uvs, d.vertex_count),
                      .colors = copied<Vec4>(d.colors, d.vertex_count),
                      .indices = copied<std::uint32_t>(d.indices, d.index_count)});
  });
}

sconce_status sconce_texture_add(sconce_scene* scene, int32_t width, int32_t height, const uint8_t* rgba,
                                 sconce_handle* texture) {
  return produce(scene, texture, [&](Scene& s, Numbering&) {
    const std::size_t bytes = std::size_t{4} * std::max(width, 0) * std::max(height, 0);
    return s.addTexture({{width, height}, copied<std::uint8_t>(required(rgba, "the array of pixels"), bytes)});
  });
}

void sconce_texture_data_defaults(sconce_texture_data* data, size_t size) { writeSized(data, size, {}); }

sconce_status sconce_texture_add_data(sconce_scene* scene, const sconce_texture_data* data, sconce_handle* texture) {
  return produce(scene, texture, [&](Scene& s, Numbering&) {
    const sconce_texture_data d = readSized(data, sconce_texture_data_defaults);
    TextureData copy{.size = {d.width, d.height}, .format = TextureFormat{d.format}, .compress = d.compress != 0};
    for (const sconce_texture_level& level : std::span(required(d.levels, "the array of levels"), d.level_count))
      copy.levels.push_back(copied<std::uint8_t>(required(level.bytes, "a level's bytes"), level.byte_count));
    return s.addTextureData(std::move(copy));
  });
}

sconce_status sconce_material_add(sconce_scene* scene, const sconce_surface* surface, sconce_handle* material) {
  return produce(scene, material, [&](Scene& s, Numbering&) { return s.addMaterial(surfaceOf(surface, {})); });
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

sconce_status sconce_instance_add(sconce_scene* scene, sconce_handle mesh, sconce_handle material,
                                  const sconce_transform* transform, sconce_handle* instance) {
  return produce(scene, instance, [&](Scene& s, Numbering& objects) {
    return s.addInstance(objects.get<Mesh>(mesh), objects.get<Material>(material), fromC(transform));
  });
}

sconce_status sconce_instance_set_material(sconce_scene* scene, sconce_handle instance, sconce_handle material) {
  return withObject(scene, instance,
                    [&](const Instance& handle) { handle.setMaterial(scene->objects->get<Material>(material)); });
}

sconce_status sconce_effect_load(sconce_scene* scene, const char* path, sconce_log_function log, void* log_user,
                                 sconce_handle* effect) {
  return produce(scene, effect, [&](Scene& s, Numbering&) {
    return s.loadEffect(required(path, "the path"), {.log = logOf(log, log_user)});
  });
}

sconce_status sconce_set_effect(sconce_scene* scene, sconce_handle object, sconce_handle effect) {
  return withObject(scene, object, [&](const OneOf<Material, Instance, Placement> auto& handle) {
    handle.setEffect(effect == 0 ? Effect() : scene->objects->get<Effect>(effect));
  });
}

sconce_status sconce_set_parameter(sconce_scene* scene, sconce_handle object, const char* name, const float* values,
                                   size_t count) {
  return withObject(scene, object, [&](const OneOf<Effect, Instance, Placement> auto& handle) {
    handle.setParameter(required(name, "the name"), effectValueOf(values, count));
  });
}

sconce_status sconce_set_texture_parameter(sconce_scene* scene, sconce_handle object, const char* name,
                                           sconce_handle texture) {
  return withObject(scene, object, [&](const OneOf<Effect, Instance, Placement> auto& handle) {
    handle.setParameter(required(name, "the name"), scene->objects->get<Texture>(texture));
  });
}

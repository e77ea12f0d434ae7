#include "capi/objects.hpp"

using namespace sconce;
using namespace sconce::capi;

namespace {

DecalDesc decalFromC(const sconce_decal_desc* desc) {
  const sconce_decal_desc d = readSized(desc, sconce_decal_desc_defaults);
  return {d.opacity,  d.order,      d.layers,     d.color,    d.normal,   d.roughness,
          d.emission, d.wraps != 0, d.fade_start, d.fade_end, d.lifetime, d.fade_seconds};
}

sconce_decal_desc decalToC(const DecalDesc& d) {
  return {0,          d.opacity,       d.order,     d.layers,  d.color,    d.normal,     d.roughness,
          d.emission, d.wraps ? 1 : 0, d.fadeStart, d.fadeEnd, d.lifetime, d.fadeSeconds};
}

}  // namespace

void sconce_decal_desc_defaults(sconce_decal_desc* desc, size_t size) { writeSized(desc, size, decalToC({})); }

sconce_status sconce_decal_add(sconce_scene* scene, sconce_handle material, const sconce_transform* transform,
                               const sconce_decal_desc* desc, sconce_handle* decal) {
  return produce(scene, decal, [&](Scene& s, Numbering& objects) {
    return s.addDecal(objects.get<Material>(material), fromC(transform), decalFromC(desc));
  });
}

sconce_status sconce_decal_get(sconce_scene* scene, sconce_handle decal, sconce_decal_desc* desc) {
  return withObject(scene, decal, [&](const Decal& d) { writeOut(desc, decalToC(d.desc())); });
}

sconce_status sconce_decal_set(sconce_scene* scene, sconce_handle decal, const sconce_decal_desc* desc) {
  return withObject(scene, decal, [&](const Decal& d) { d.setDesc(decalFromC(desc)); });
}

sconce_status sconce_decal_get_material(sconce_scene* scene, sconce_handle decal, sconce_handle* material) {
  return follow<Decal>(scene, decal, material, &Decal::material);
}

sconce_status sconce_decal_set_material(sconce_scene* scene, sconce_handle decal, sconce_handle material) {
  return withObject(scene, decal, [&](const Decal& d) { d.setMaterial(scene->objects->get<Material>(material)); });
}

sconce_status sconce_list_decals(sconce_scene* scene, sconce_handle* decals, size_t capacity, size_t* count) {
  return withScene(scene, [&](Scene& s) { scene->objects->list(s.decals(), decals, capacity, count); });
}

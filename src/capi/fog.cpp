#include "capi/objects.hpp"

using namespace sconce;
using namespace sconce::capi;

namespace {

Fog fogFromC(const sconce_fog* fog) {
  const sconce_fog f = readSized(fog, sconce_fog_defaults);
  return {FogShape{f.shape}, f.density, fromC(f.albedo), f.softness, f.noise, f.noise_size, fromC(f.drift)};
}

sconce_fog fogToC(const Fog& f) {
  return {0, static_cast<int32_t>(f.shape), f.density, toC(f.albedo), f.softness, f.noise, f.noiseSize, toC(f.drift)};
}

}  // namespace

void sconce_fog_defaults(sconce_fog* fog, size_t size) { writeSized(fog, size, fogToC({})); }

sconce_status sconce_fog_volume_add(sconce_scene* scene, const sconce_fog* fog, const sconce_transform* transform,
                                    sconce_handle* volume) {
  return produce(scene, volume, [&](Scene& s, Numbering&) { return s.addFogVolume(fogFromC(fog), fromC(transform)); });
}

sconce_status sconce_fog_volume_set(sconce_scene* scene, sconce_handle volume, const sconce_fog* fog) {
  return withObject(scene, volume, [&](const FogVolume& v) { v.setFog(fogFromC(fog)); });
}

sconce_status sconce_find_fog_volume(sconce_scene* scene, const char* name, sconce_handle* volume) {
  return produce(scene, volume, [&](Scene& s, Numbering&) { return s.findFogVolume(required(name, "the name")); });
}

sconce_status sconce_fog_volume_get(sconce_scene* scene, sconce_handle volume, sconce_fog* fog) {
  return withObject(scene, volume, [&](const FogVolume& v) { writeOut(fog, fogToC(v.fog())); });
}

sconce_status sconce_list_fog_volumes(sconce_scene* scene, sconce_handle* volumes, size_t capacity, size_t* count) {
  return withScene(scene, [&](Scene& s) { scene->objects->list(s.fogVolumes(), volumes, capacity, count); });
}

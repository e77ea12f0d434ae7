#include "capi/objects.hpp"

using namespace sconce;
using namespace sconce::capi;

namespace {

Fog fogFromC(const sconce_fog* fog) {
  const sconce_fog f = readSized(fog, sconce_fog_defaults);
  return {FogShape{f.shape}, f.density, fromC(f.albedo), f.softness, f.noise, f.noise_size, fromC(f.drift)};
}

}  // namespace

void sconce_fog_defaults(sconce_fog* fog, size_t size) {
  const Fog f;
  writeSized(fog, size, {0, SCONCE_FOG_BOX, f.density, toC(f.albedo), f.softness, f.noise, f.noiseSize, toC(f.drift)});
}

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

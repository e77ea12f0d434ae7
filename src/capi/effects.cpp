#include "capi/objects.hpp"

using namespace sconce;
using namespace sconce::capi;

namespace {

EffectValue effectValueOf(const float* v, std::size_t count) {
  required(v, "the values");
  if (count < 1 || count > 4) reject("a parameter has from 1 to 4 values, not " + std::to_string(count));
  if (count == 1) return v[0];
  if (count == 2) return Vec2{v[0], v[1]};
  if (count == 3) return Vec3{v[0], v[1], v[2]};
  return Vec4{v[0], v[1], v[2], v[3]};
}

}  // namespace

void sconce_effect_options_defaults(sconce_effect_options* options, size_t size) {
  writeSized(options, size, {.watch = EffectOptions().watch});
}

sconce_status sconce_effect_load(sconce_scene* scene, const char* path, sconce_log_function log, void* log_user,
                                 sconce_handle* effect) {
  const sconce_effect_options options{.size = sizeof(options), .watch = 1, .log = log, .user = log_user};
  return sconce_effect_load_from(scene, path, &options, effect);
}

sconce_status sconce_effect_load_from(sconce_scene* scene, const char* path, const sconce_effect_options* options,
                                      sconce_handle* effect) {
  return produce(scene, effect, [&](Scene& s, Numbering&) {
    const sconce_effect_options o = readSized(options, sconce_effect_options_defaults);
    return s.loadEffect(pathOf(path, "the path"), {o.watch != 0, logOf(o.log, o.user), readerOf(o.read, o.user)});
  });
}

sconce_status sconce_effect_compile(const char* source, const char* output) {
  return attempt([&] { compileEffect(pathOf(source, "the source's path"), pathOf(output, "the output's path")); });
}

sconce_status sconce_effect_parameter(sconce_scene* scene, sconce_handle effect, size_t index, const char** name) {
  return withObject(scene, effect, [&](const Effect& e) { out(name) = scene->keep(e.parameters(), index); });
}

sconce_status sconce_effect_get_error(sconce_scene* scene, sconce_handle effect, const char** line) {
  return withObject(scene, effect, [&](const Effect& e) { out(line) = scene->keep(e.error()); });
}

sconce_status sconce_set_effect(sconce_scene* scene, sconce_handle object, sconce_handle effect) {
  return withObject(scene, object, [&](const OneOf<Material, Instance, Placement> auto& handle) {
    handle.setEffect(scene->objects->getOrEmpty<Effect>(effect));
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
    handle.setParameter(required(name, "the name"), scene->objects->getOrEmpty<Texture>(texture));
  });
}

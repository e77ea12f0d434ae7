#include "capi/objects.hpp"

using namespace sconce;
using namespace sconce::capi;

namespace {

sconce_light_desc lightToC(const LightDesc& d, const char* name) {
  return {0,
          name,
          static_cast<int32_t>(d.type),
          toC(d.transform),
          toC(d.color),
          d.intensity,
          d.range,
          d.innerCone,
          d.outerCone,
          d.castsShadow,
          d.shadowPriority,
          d.sourceRadius};
}

}  // namespace

void sconce_light_desc_defaults(sconce_light_desc* desc, size_t size) { writeSized(desc, size, lightToC({}, nullptr)); }

sconce_status sconce_light_add(sconce_scene* scene, const sconce_light_desc* desc, sconce_handle* light) {
  return produce(scene, light, [&](Scene& s, Numbering&) {
    const sconce_light_desc d = readSized(desc, sconce_light_desc_defaults);
    return s.addLight({fromC(d.name), LightType{d.type}, fromC(&d.transform), fromC(d.color), d.intensity, d.range,
                       d.inner_cone, d.outer_cone, true, d.casts_shadow != 0, d.shadow_priority, d.source_radius});
  });
}

sconce_status sconce_light_set_color(sconce_scene* scene, sconce_handle light, sconce_color color, float seconds) {
  return withObject(scene, light,
                    [&](const Light& l) { seconds == 0 ? l.setColor(fromC(color)) : l.fadeTo(fromC(color), seconds); });
}

sconce_status sconce_light_set_intensity(sconce_scene* scene, sconce_handle light, float intensity) {
  return withObject(scene, light, [&](const Light& l) { l.setIntensity(intensity); });
}

sconce_status sconce_light_set_range(sconce_scene* scene, sconce_handle light, float metres) {
  return withObject(scene, light, [&](const Light& l) { l.setRange(metres); });
}

sconce_status sconce_light_set_cone(sconce_scene* scene, sconce_handle light, float inner, float outer) {
  return withObject(scene, light, [&](const Light& l) { l.setCone(inner, outer); });
}

sconce_status sconce_light_set_pulse(sconce_scene* scene, sconce_handle light, float depth, float frequency) {
  return withObject(scene, light, [&](const Light& l) { l.setPulse({depth, frequency}); });
}

sconce_status sconce_light_set_pulse_phase(sconce_scene* scene, sconce_handle light, float phase) {
  return withObject(scene, light, [&](const Light& l) { l.setPulse({l.pulse().depth, l.pulse().frequency, phase}); });
}

sconce_status sconce_light_set_flicker(sconce_scene* scene, sconce_handle light, float depth, float frequency,
                                       uint32_t seed) {
  return withObject(scene, light, [&](const Light& l) { l.setFlicker({depth, frequency, seed}); });
}

sconce_status sconce_light_set_size(sconce_scene* scene, sconce_handle light, float x, float y) {
  return withObject(scene, light, [&](const Light& l) { l.setSize({x, y}); });
}

sconce_status sconce_light_set_fog_scale(sconce_scene* scene, sconce_handle light, float scale) {
  return withObject(scene, light, [&](const Light& l) { l.setFogScale(scale); });
}

sconce_status sconce_light_set_pattern(sconce_scene* scene, sconce_handle light, sconce_handle texture) {
  return withObject(scene, light, [&](const Light& l) { l.setPattern(scene->objects->getOrEmpty<Texture>(texture)); });
}

sconce_status sconce_light_set_shadow_priority(sconce_scene* scene, sconce_handle light, float priority) {
  return withObject(scene, light, [&](const Light& l) { l.setShadowPriority(priority); });
}

sconce_status sconce_light_set_source_radius(sconce_scene* scene, sconce_handle light, float radius) {
  return withObject(scene, light, [&](const Light& l) { l.setSourceRadius(radius); });
}

sconce_status sconce_light_get(sconce_scene* scene, sconce_handle light, sconce_light_desc* desc) {
  return withObject(scene, light, [&](const Light& l) { writeOut(desc, lightToC(l.desc(), scene->keep(l.name()))); });
}

void sconce_light_state_defaults(sconce_light_state* state, size_t size) { writeSized(state, size, {}); }

sconce_status sconce_light_get_state(sconce_scene* scene, sconce_handle light, sconce_light_state* state) {
  return withObject(scene, light, [&](const Light& l) {
    const LightDesc desc = l.desc();
    const Pulse pulse = l.pulse();
    const Flicker flicker = l.flicker();
    writeOut(state,
             {0, l.currentIntensity(), l.range(), toC(desc.size), desc.fogScale, scene->objects->numberOf(l.pattern()),
              pulse.depth, pulse.frequency, pulse.phase, flicker.depth, flicker.frequency, flicker.seed});
  });
}

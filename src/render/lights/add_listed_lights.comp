#version 460
// The directional lights, then any that the caller has named. kNone is the light of a scene that has none.
#include "render/lights/add_view_light.glsl"

layout(local_size_x = 64) in;
READS(kBindingLightCandidates, uint listed[]);

GpuLight headlight() {
  // From over the left shoulder, so that shapes read.
  vec3 direction = normalize(frame.forward + 0.35 * normalize(frame.sidePerX) + 0.6 * normalize(frame.sidePerY));
  const float kLux = 3.0;
  return GpuLight(frame.eye, 1.0, vec3(kLux), kLightShining | kLightDirectional, direction, -1.0, 1.0, 0.0, 1.0, 0.0,
                  1.0, 0, uvec2(0), vec3(0), 0.0, vec2(0), 0, 0);
}

void main() {
  uint place = gl_GlobalInvocationID.x;
  if (place >= push.count) return;
  uint index = listed[place];
  if (place < frame.sunCount) {
    GpuLight light = headlight();
    if (index != kNone) light = lights[index];
    setViewLight(place, index, light);
  } else {
    addIfVisible(index);
  }
}

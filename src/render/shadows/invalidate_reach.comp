#version 460
// A thread for each light: drops its reach map if a static caster has changed within it.
#define WRITES_REACH_MAPS
#include "render/gpu_scene/scene.glsl"
#include "render/shadows/reach_map.glsl"

layout(local_size_x = 256) in;
PUSH(ReachPush);
READS(kBindingReachEvents, ShadowEvent events[]);

void main() {
  uint light = gl_GlobalInvocationID.x, version = light * kReachMapWords + 3;
  if (light >= push.mapCount || reachMaps[version] == 0) return;
  bool invalid = false;
  for (uint i = 0; i < push.eventCount && !invalid; ++i) {
    vec3 fromLight = events[i].center - lights[light].position;
    float radius = length(events[i].halfSize), distance = length(fromLight);
    invalid = distance - radius < lights[light].range && (radius > kReachCellSlack * distance || reachesSphere(light, fromLight, radius));
  }
  if (invalid) reachMaps[version] = 0;
}

#version 460
// The octree's slow twin: a thread for every light.
#include "render/lights/add_view_light.glsl"

layout(local_size_x = 256) in;

void main() {
  if (gl_GlobalInvocationID.x < push.count) addIfVisible(gl_GlobalInvocationID.x);
}

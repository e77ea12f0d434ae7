#version 460
// The octree's slow twin: a thread for every instance.
#include "render/geometry/queue_draw.glsl"

layout(local_size_x = 256) in;
layout(push_constant) uniform Push {
  uint culling;
  uint count;
};

void main() {
  if (gl_GlobalInvocationID.x < count) queueIfVisible(gl_GlobalInvocationID.x, culling);
}

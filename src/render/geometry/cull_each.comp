#version 460
// The octree's slow twin: a thread for every instance.
#include "render/geometry/queue_draw.glsl"

layout(local_size_x = 256) in;

void main() {
  if (gl_GlobalInvocationID.x < push.count) queueIfVisible(gl_GlobalInvocationID.x);
}

#version 460
// A thread for each of some instances: bids for those that emit, so that even a tiny one gets rays aimed at it.
#include "render/gi/emitter_list.glsl"

layout(local_size_x = 256) in;
PUSH(NominatePush);

void main() {
  uint instance = push.first + gl_GlobalInvocationID.x;
  if (instance < push.end && (instances[instance].flags & kInstanceDrawn) != 0 && instances[instance].showsALight == 0) bidForEmitter(instance, false);
}

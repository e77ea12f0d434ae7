#version 460
// What was visible in the last frame is drawn first, to make the depth that everything else is tested against.
#include "render/geometry/queue_draw.glsl"

layout(local_size_x = 256) in;
READS(kBindingCandidates, INSTANCE_LIST(previous));

void main() {
  if (gl_GlobalInvocationID.x < previousCount) queueIfVisible(previous[gl_GlobalInvocationID.x]);
}

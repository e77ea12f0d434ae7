#version 460
// Of what was drawn, lists what the finished depth does not hide, for the next frame to start with.
#include "render/geometry/geometry_types.h"
#include "render/geometry/instance_list.glsl"
#include "render/common/culling.glsl"
#include "render/gpu_scene/scene.glsl"

layout(local_size_x = 256) in;
READS(kBindingQueued, INSTANCE_LIST(drawn));
WRITES(kBindingKept, INSTANCE_LIST(kept));

void main() {
  if (gl_GlobalInvocationID.x >= drawnCount) return;
  uint instance = drawn[gl_GlobalInvocationID.x];
  if (visible(instances[instance].center, instances[instance].halfSize, kCullAll)) APPEND_TO_LIST(kept, instance)
}

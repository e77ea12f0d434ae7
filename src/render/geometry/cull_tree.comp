#version 460
// A workgroup for each subtree.
#include "render/geometry/queue_draw.glsl"
#include "render/gpu_scene/octree_walk.glsl"

layout(local_size_x = 256) in;
READS(kBindingCandidates, uint roots[]);

bool touches(vec3 center, vec3 halfSize) { return visible(center, halfSize, push.culling); }

void main() {
  beginWalk(roots[gl_WorkGroupID.x]);
  do {
    uint instance = stepWalk();
    if (instance != kNone) queueIfVisible(instance);
  } while (walking());
}

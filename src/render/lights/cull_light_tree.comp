#version 460
// A workgroup for each subtree.
#include "render/lights/add_view_light.glsl"
#define WALKS_LIGHTS
#include "render/gpu_scene/octree_walk.glsl"

layout(local_size_x = 256) in;
READS(kBindingLightCandidates, uint roots[]);

bool touches(vec3 center, vec3 halfSize) { return visible(center, halfSize, push.culling); }

void main() {
  beginWalk(roots[gl_WorkGroupID.x]);
  do {
    uint light = stepWalk();
    if (light != kNone) addIfVisible(light);
  } while (walking());
}

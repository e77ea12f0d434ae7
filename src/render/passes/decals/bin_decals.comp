#version 460
// A thread for each decal: marks the tiles that it may show in.
#define WRITES_TILE_MASKS
#include "render/common/culling.glsl"
#include "render/common/tile_masks.glsl"
#include "render/gpu_scene/scene_types.h"
#include "render/passes/decals/decal_types.h"

layout(local_size_x = 64) in;
PUSH(DecalPush);
READS(kBindingDecals, GpuDecal decals[]);
READS(kBindingDecalOrder, uint order[]);
WRITES(kBindingCounters, Counters counters);

void main() {
  uint rank = gl_GlobalInvocationID.x;
  if (rank >= push.count || decals[order[rank]].opacity == 0.0) return;
  mat3x4 rows = decals[order[rank]].rows;
  mat3 axes = inverse(transpose(mat3(rows)));
  vec3 center = vec3(rows[0].w, rows[1].w, rows[2].w) - frame.eye;
  ScreenBox box = ScreenBox(false, vec2(0), vec2(0), 0.0);
  if (push.culling != kCullNothing) {
    if (!inFrustum(center, abs(axes[0]) + abs(axes[1]) + abs(axes[2]))) return;
    box = screenBox(false, center, axes);
    if (fallsBetweenPixels(box) || (push.culling == kCullAll && occluded(box))) return;
  }
  addToTiles(rank, push.maskWords, box.whole ? box.first : vec2(0), box.whole ? box.last : vec2(frame.size));
  atomicAdd(counters.decalsDrawn, 1);
}

#version 460
// Resolves the pixels that have one set of textures. The workgroups' x counts regions, and y and z their tiles.
#define TEXTURED
#include "render/passes/gbuffer/resolve_pixel.glsl"

layout(push_constant) uniform Push {
  uint set;
  uint permutation;
};
READS(kSlotVisibility, uvec2 visibility[]);
READS(kSlotLocal0, uint setPlaces[]);

void main() {
  uint region = setPlaces[setRegion(set, gl_WorkGroupID.x)];
  if ((setPlaces[setTiles(set, region)] >> gl_WorkGroupID.z * gl_NumWorkGroups.y + gl_WorkGroupID.y & 1u) == 0) return;
  uvec2 pixel = uvec2(region % frame.regions.x, region / frame.regions.x) * kRegionSize + gl_WorkGroupID.yz * kTileSize +
                compactOrder(gl_LocalInvocationIndex);
  uvec2 seen = visibility[visibilityIndex(pixel)];
  if (seen.y == 0 || any(greaterThanEqual(pixel, frame.size))) return;
  TriangleRun run = runOf(seen.x);
  if (batches[run.batch].textureSet == set) resolvePixel(ivec2(pixel), triangleIn(run, seen.x), permutation);
}

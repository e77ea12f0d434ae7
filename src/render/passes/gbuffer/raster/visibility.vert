#version 460
// variants: MASKED=0 MASKED=1
// samples textures
// Three vertices for each triangle, with no index buffer.
#include "render/geometry/depth_ties.glsl"
#include "render/passes/gbuffer/raster/mask_corner.glsl"
#include "render/passes/gbuffer/raster/triangle_lists.glsl"

READS(kBindingTriangleDraws, TriangleDraw draws[]);
READS(kBindingTriangleLists, uint lists[]);

layout(location = 0) flat out uvec2 vTriangle;  // Its number and its material.
#if MASKED
layout(location = 1) out vec3 vMask;
#endif

void main() {
  uint number = gl_VertexIndex / 3, corner = gl_VertexIndex % 3;
  if (push.kind != kNone) {
    number = draws[drawOf(push.kind)].listed <= push.room ? lists[listStartOf(push.kind) + number] : numbersOfPhase(push.phase).x + number;
  }
  VisibleTriangle triangle = visibleTriangle(number);
  GpuInstance instance = instanceAt(triangle.instance);
  vTriangle = uvec2(number, instance.material);
  gl_Position = vec4(2, 2, 2, 1);
  if (!triangle.exists || (push.kind != kNone && triangle.kind != push.kind)) return;

  if ((instance.flags & kInstanceMirrored) != 0) corner = 2 - corner;
  vec3 position = cornerOf(instance, triangle.firstIndex + corner);
  if (triangle.movedBorder) position = drawnCorners(triangle, instance)[corner];
  precise vec4 clip = clipPosition(position);
  clip.z *= tieBreaker(triangle.instance);
  gl_Position = clip;
#if MASKED
  vMask = maskCorner(instance, triangle.firstIndex + corner);
#endif
}

// Draws a pixel of a triangle into the visibility buffer. The includer defines MASKED.
#extension GL_EXT_shader_atomic_int64 : require
#extension GL_EXT_shader_explicit_arithmetic_types_int64 : require
#include "render/passes/gbuffer/raster/raster_types.h"
#include "render/passes/gbuffer/raster/screen_triangle.glsl"
#include "render/passes/gbuffer/raster/visibility_layout.glsl"

WRITES(kBindingVisibility, uint64_t visibility[]);

#if MASKED
#include "render/material/mask.glsl"
#include "render/passes/gbuffer/raster/mask_corner.glsl"

uint maskMaterial;
mat3 maskCorners;
#endif

void beginTriangle(VisibleTriangle triangle) {
#if MASKED
  GpuInstance instance = instanceAt(triangle.instance);
  maskMaterial = instance.material;
  [[unroll]] for (uint i = 0; i < 3; ++i) maskCorners[i] = maskCorner(instance, triangle.firstIndex + i);
#endif
}

void drawPixel(uint number, ScreenTriangle triangle, ivec2 pixel) {
  vec2 point = vec2(pixel) + 0.5;
  bool inside = true;
  [[unroll]] for (uint i = 0; i < 3; ++i) {
    inside = inside && edgeTermX(triangle.edges[i], point.x) >= edgeTermY(triangle.edges[i], point.y);
  }
  uint depth = depthBits(triangle.plane, triangle.depthRange, vec2(pixel - triangle.first));
  if (!inside || depth == 0) return;
  uint64_t sampled = pack64(uvec2(number, depth));
#if MASKED
  if (sampled < visibility[visibilityIndex(pixel)]) return;
  vec3 here = maskCorners * weightsAt(triangle.corners, point);
  vec3 perX = maskCorners * weightsAt(triangle.corners, point + vec2(1, 0)) - here;
  vec3 perY = maskCorners * weightsAt(triangle.corners, point + vec2(0, 1)) - here;
  if (!maskCovers(maskMaterial, here.xy, perX.xy, perY.xy, here.z, vec3(point, uintBitsToFloat(depth)))) return;
#endif
  atomicMax(visibility[visibilityIndex(pixel)], sampled);
}

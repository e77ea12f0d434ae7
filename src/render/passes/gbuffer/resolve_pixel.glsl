// Turns a pixel of the visibility buffer into one of the G-buffer (Burns and Hunt, "The Visibility Buffer").
#include "render/geometry/surface_terms.glsl"
#include "render/passes/gbuffer/raster_types.h"
#include "render/passes/gbuffer/visibility_layout.glsl"

layout(local_size_x = kTileSize * kTileSize) in;
layout(binding = kSlotGBuffer, rgba32ui) uniform writeonly uimage2D gbufferA;
layout(binding = kSlotGBufferB, rg32ui) uniform writeonly uimage2D gbufferB;
READS(kSlotRasterWork, RasterWork work);

#include "render/passes/gbuffer/triangle_runs.glsl"

// Each set of textures has the arguments of a dispatch, then the regions in which it shows, then for each region of
// the picture a bit for each tile in which it does.
uint setStart(uint set) { return set * (4 + 2 * frame.regions.x * frame.regions.y); }
uint setRegion(uint set, uint place) { return setStart(set) + 4 + place; }
uint setTiles(uint set, uint region) { return setRegion(set, frame.regions.x * frame.regions.y + region); }

// The corners' weights where the ray through a point of the picture meets their plane.
vec3 weightsAt(mat3 corners, vec2 point) {
  vec3 origin = relativePosition(point, 0.0), ray = frame.forward + sideOf(point) * (1.0 - frame.orthographic);
  vec3 toSecond = corners[1] - corners[0], toThird = corners[2] - corners[0], away = origin - corners[0];
  vec3 across = cross(ray, toThird);
  float scale = dot(toSecond, across);
  vec2 weights = scale == 0.0 ? vec2(0) : vec2(dot(away, across), dot(ray, cross(away, toSecond))) / scale;
  return vec3(1.0 - weights.x - weights.y, weights);
}

// `permutation` is that of the material's textures, as in surface_varyings.glsl.
void resolvePixel(ivec2 pixel, QueuedTriangle triangle, uint permutation) {
  GpuInstance record = instances[triangle.instance];
  mat3x4 rows = rowsRelativeTo(record.rows, frame.eye);
  bool deformed = (record.flags & kInstanceDeformed) != 0;
  mat3 corners, normals, previous = mat3(0);
  mat3x4 colors, uvSets, tangents;
  [[unroll]] for (uint i = 0; i < 3; ++i) {
    uint index = indices[triangle.firstIndex + i];
    GpuVertex vertex = vertices[record.firstVertex + index];
    GpuAttributes more = attributesOf(record.firstAttributes, index);
    corners[i] = vec4(vertex.position, 1) * rows;
    normals[i] = worldNormal(rows, unpackDirection32(vertex.normal));
    colors[i] = colorOf(more);
    uvSets[i] = vec4(more.uv0, more.uv1);
    tangents[i] = permutation == 2 ? worldTangent(rows, more) : vec4(0);
    if (deformed) previous[i] = previousPosition(triangle.instance, index, vertex.position, rows);
  }

  // Snapping may have given the triangle a pixel that lies just outside it.
  vec2 point = vec2(pixel) + 0.5;
  vec3 exact = weightsAt(corners, point), weights = clamp(exact, 0.0, 1.0);
  weights /= dot(weights, vec3(1));
  PackedSurface surface = blankSurface();
  vec3 color = (colors * weights).rgb, normal = normals * weights;
#ifdef TEXTURED
  UvFootprint sets = UvFootprint(uvSets * weights, uvSets * (weights + weightsAt(corners, point + vec2(1, 0)) - exact),
                                 uvSets * (weights + weightsAt(corners, point + vec2(0, 1)) - exact));
  color *= sampleMap(baseColorMap, record.material, kTextureBaseColor, sets).rgb;
  if (permutation == 2) normal = addFurtherMaps(surface, record.material, sets, normal, tangents * weights);
#endif
  surface.texel.x = packColor30(color);

  vec3 faceNormal = cross(corners[1] - corners[0], corners[2] - corners[0]) * handednessOf(rows);
  if (dot(faceNormal, towardsEye(corners * weights)) < 0.0) {
    faceNormal = -faceNormal;
    if (batches[triangle.batch].doubleSided != 0) normal = -normal;
  }
  addGeometry(surface, normal, faceNormal, triangle.instance);
  imageStore(gbufferA, pixel, surface.texel);
  if (deformed) surface.extras.y = packMotion(point, (frame.previousClipFromRelative * vec4(previous * weights, 1)).xyw);
  if (deformed || permutation == 2) imageStore(gbufferB, pixel, uvec4(surface.extras, 0, 0));
}

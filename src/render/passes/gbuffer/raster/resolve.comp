#version 460
// variants: IN_COMPUTE=0 IN_COMPUTE=1
// samples textures
// Turns the number of each pixel's triangle into the G-buffer (Burns and Hunt, "The Visibility Buffer"), where no other
// surface is nearer.
#include "render/common/features.glsl"
#include "render/geometry/vertex_terms.glsl"
#include "render/geometry/visible_triangle.glsl"
#include "render/material/sample_material.glsl"
#include "render/passes/gbuffer/gbuffer.glsl"
#include "render/passes/gbuffer/raster/raster_types.h"
#include "render/passes/gbuffer/raster/visibility_layout.glsl"
#include "render/passes/gbuffer/write_layers.glsl"

layout(local_size_x = kTileSize * kTileSize) in;
PUSH(RasterPush);
layout(binding = kBindingResolvedA, rgba32ui) uniform writeonly uimage2D targetA;
layout(binding = kBindingResolvedB, rg32ui) uniform uimage2D targetB;
#if IN_COMPUTE
layout(binding = kBindingResolvedDepth, r32f) uniform writeonly image2D targetDepth;
WRITES(kBindingResolvedDepthTexels, float depthTexels[]);
READS(kBindingVisibility, uvec2 visibility[]);
#endif

void resolvePixel(ivec2 pixel, VisibleTriangle triangle) {
  GpuInstance record = instanceAt(triangle.instance);
  mat3x4 rows = rowsRelativeTo(record.rows, frame.eye);
  bool deformed = (record.flags & kInstanceDeformed) != 0;
  bool mapped = (materials[record.material].flags & kMaterialFurtherMapped) != 0;
  mat3 corners, normals, previous = mat3(0);
  mat3x4 colors, uvSets, tangents;
  [[unroll]] for (uint i = 0; i < 3; ++i) {
    uint index = indexAt(triangle.firstIndex + i);
    GpuVertex vertex = vertexAt(record.firstVertex + index);
    GpuAttributes more = attributesOf(record.firstAttributes, index);
    corners[i] = vec4(vertex.position, 1) * rows;
    normals[i] = worldNormal(rows, unpackDirection32(vertex.normal));
    colors[i] = colorOf(more);
    uvSets[i] = vec4(more.uv0, more.uv1);
    tangents[i] = mapped ? worldTangent(rows, more) : vec4(0);
    if (deformed) previous[i] = previousPosition(triangle.instance, index, vertex.position, rows);
  }

  // Snapping may have given the triangle a pixel that lies just outside it.
  vec2 point = vec2(pixel) + 0.5;
  vec3 exact = weightsAt(corners, point), weights = clamp(exact, 0.0, 1.0);
  weights /= dot(weights, vec3(1));
  vec3 perX = weightsAt(corners, point + vec2(1, 0)) - exact, perY = weightsAt(corners, point + vec2(0, 1)) - exact;
  UvFootprint sets = UvFootprint(uvSets * weights, uvSets * perX * frame.textureScale, uvSets * perY * frame.textureScale);
  SurfaceSample sampled = whiteSample();
  sampled.color = (colors * weights).rgb * sampleMaterial(record.material, kTextureBaseColor, sets).rgb;
  vec3 normal = normals * weights;
  vec3 heights = vec3(dot(normals[0], corners[0]), dot(normals[1], corners[1]), dot(normals[2], corners[2]));
  float bulge = bulgeOf(vec4(normal, dot(heights, weights)), corners * weights);
  mat2x3 edges = mat2x3(corners[1] - corners[0], corners[2] - corners[0]);
  TangentFrame tbn = TangentFrame(normal, tangents * weights, record.tangentUvSet, edges * perX.yz, edges * perY.yz);
  if (mapped) normal = sampleFurtherMaps(sampled, record.material, sets, tbn);

  vec3 faceNormal = cross(corners[1] - corners[0], corners[2] - corners[0]) * ((record.flags & kInstanceMirrored) != 0 ? -1.0 : 1.0);
  float side = 1.0;
  if (dot(faceNormal, towardsEye(corners * weights)) < 0.0) {
    faceNormal = -faceNormal;
    bulge = -bulge;
    if ((triangle.kind & kKindDoubleSided) != 0) side = -1.0;
  }
  normal *= side;
  if (kHasLayers && layersVary(record.material)) writeLayers(pixel, record.material, sets, tbn, side);
  float stray = triangle.stray / pixelFootprint(dot(corners * weights, frame.forward));
  imageStore(targetA, pixel, withStray(packGBufferA(sampled, normal, faceNormal, bulge, triangle.instance), stray));
  vec2 motion = deformed ? motionFrom((frame.previousClipFromRelative * vec4(previous * weights, 1)).xyw, point) : vec2(0);
  if (deformed || mapped) imageStore(targetB, pixel, uvec4(packGBufferB(sampled, motion), 0, 0));
}

void main() {
  ivec2 pixel = ivec2(gl_WorkGroupID.xy * kTileSize + compactOrder(gl_LocalInvocationIndex));
  if (any(greaterThanEqual(uvec2(pixel), frame.size))) return;
#if IN_COMPUTE
  uvec2 seen = visibility[visibilityIndex(pixel)];
  float depth = uintBitsToFloat(seen.y), other = push.withForward != 0 ? texelFetch(depthImage, pixel, 0).x : 0.0;
  imageStore(targetDepth, pixel, vec4(max(depth, other)));
  depthTexels[pixel.y * frame.size.x + pixel.x] = max(depth, other);
  bool nearest = depth > other;
#else
  uvec2 seen = imageLoad(targetB, pixel).xy;
  bool nearest = texelFetch(depthImage, pixel, 0).x > 0.0 && (push.withForward == 0 || seen.y == kUnresolved);
#endif
  if (nearest) resolvePixel(pixel, visibleTriangle(seen.x));
}

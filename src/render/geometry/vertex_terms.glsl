// The parts of a vertex that the two rasterisers work out alike.
#ifndef SCONCE_VERTEX_TERMS_GLSL
#define SCONCE_VERTEX_TERMS_GLSL

#include "render/gpu_scene/motion.glsl"

vec4 worldTangent(mat3x4 rows, GpuAttributes more) {
  return vec4(safeNormalize(unpackDirection32(more.tangent) * mat3(rows)), more.bitangentSign * handednessOf(rows));
}

// Relative. `local` and `rows` are this frame's.
vec3 previousPosition(uint instance, uint index, vec3 local, mat3x4 rows) {
  uint mesh = instances[instance].mesh, motion = motionOf(instance);
  if (meshes[mesh].posedInFrame > frame.previousNumber) local = vertices[meshes[mesh].previousVertices + index].position;
  if (motion != kNone) rows = rowsRelativeTo(motions[motion].rows, frame.eye);
  return vec4(local, 1) * rows;
}

// How many pixels a point of a triangle is below the tangent planes of its corners, as their weighted mean. `normal` is
// interpolated from each corner's normal and its dot product with that corner's position.
float bulgeOf(vec4 normal, vec3 position) { return (normal.w - dot(normal.xyz, position)) / pixelFootprint(dot(position, frame.forward)); }

// Pixels from where a point was to where it is. `previousClip` has x, y and w.
vec2 motionFrom(vec3 previousClip, vec2 point) {
  return point - frame.jitter - (previousClip.xy / max(previousClip.z, 1e-6) * 0.5 + 0.5) * vec2(frame.size);
}

#endif

// A mesh's attributes where a ray has hit it.
#ifndef SCONCE_HIT_TRIANGLE_GLSL
#define SCONCE_HIT_TRIANGLE_GLSL

#include "render/tracing/trace.glsl"

struct HitTriangle {
  UvFootprint sets;
  vec4 color;
  vec3 normal, faceNormal;  // On the ray's side.
  bool front;
};

// `width` is the ray's at the hit, in metres.
HitTriangle triangleHit(TracedRay ray, TracedHit hit, GpuInstance record, float width) {
  mat3 corners, normals;
  mat3x4 colors, uvSets;
  [[unroll]] for (int i = 0; i < 3; ++i) {
    GpuVertex vertex = vertexAt(record.firstVertex + hit.corners[i]);
    GpuAttributes more = attributesOf(record.firstAttributes, hit.corners[i]);
    corners[i] = vertex.position;
    normals[i] = normalize(unpackDirection32(vertex.normal));
    colors[i] = colorOf(more);
    uvSets[i] = vec4(more.uv0, more.uv1);
  }
  vec3 weights = vec3(1.0 - hit.weights.x - hit.weights.y, hit.weights);
  vec3 toSecond = (corners[1] - corners[0]) * mat3(record.rows), toThird = (corners[2] - corners[0]) * mat3(record.rows);
  vec3 area = cross(toSecond, toThird), faceNormal = safeNormalize(area), normal = worldNormal(record.rows, normals * weights);

  vec3 along = safeNormalize(toSecond), across = cross(faceNormal, along);
  mat2x3 slopes = mat2x3(cross(toThird, faceNormal), cross(faceNormal, toSecond)) * (width / max(length(area), 1e-30));
  mat2x4 uvEdges = mat2x4(uvSets[1] - uvSets[0], uvSets[2] - uvSets[0]);
  bool front = (dot(faceNormal, ray.direction) < 0.0) != ((record.flags & kInstanceMirrored) != 0);
  if (dot(faceNormal, ray.direction) > 0.0) faceNormal = -faceNormal;
  return HitTriangle(UvFootprint(uvSets * weights, uvEdges * (along * slopes), uvEdges * (across * slopes)), colors * weights,
                     dot(normal, faceNormal) < 0.0 ? -normal : normal, faceNormal, front);
}

#endif

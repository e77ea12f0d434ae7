#version 460
// variants: TIER=0 TIER=1 TIER=2
#include "render/shared/frame.glsl"
#include "render/shared/scene.glsl"
#define VARYING out
#include "render/geometry/surface_varyings.glsl"

READS(kSlotDrawList, uint drawList[]);

#if TIER >= 2
vec3 previousPosition(uint instance, vec3 local, mat3x4 rows) {
  uint mesh = instances[instance].mesh, motion = instances[instance].flags >> kInstanceMotionShift;
  if (meshes[mesh].posedInStep == frame.motionStep) {
    local = vertices[meshes[mesh].previousVertices + gl_VertexIndex].position;
  }
  if (motion < frame.motionCount && motions[motion].instance == instance) {
    rows = rowsRelativeTo(motions[motion].rows, frame.eye);
  }
  return vec4(local, 1) * rows;
}
#endif

void main() {
  uint instance = listed ? drawList[gl_InstanceIndex] : gl_InstanceIndex;
  GpuInstance record = instanceAt(instance);
  GpuVertex vertex = vertexAt(record.firstVertex + gl_VertexIndex);
  mat3x4 rows = rowsRelativeTo(record.rows, frame.eye);
  precise vec3 position = vec4(vertex.position, 1) * rows;
#ifdef EFFECT
  beginEffect(instance, inHull);
  vec3 offset = effectOffset(record, gl_VertexIndex, vertex);
  position += offset;
  vLocalPosition = vertex.position;
#else
  const vec3 offset = vec3(0);
#endif
  precise vec4 clip = frame.clipFromRelative * vec4(position, 1);
  // Where two instances lie in one plane, the same one wins whatever order the GPU queued them in.
  clip.z *= 1.0 + float(instance % 61) * exp2(-22.0);
  gl_Position = clip;
  gl_PointSize = 1.0;

  vPosition = position;
  vNormal = worldNormal(rows, unpackDirection32(vertex.normal));
  vInstance = instance;
#if TIER >= 1
  GpuAttributes more = attributesOf(record.firstAttributes, gl_VertexIndex);
  vMaterial = record.material;
  vColor = colorOf(more);
  vBaseUv = textureCoordinates(vMaterial, kTextureBaseColor, vec4(more.uv0, more.uv1));
#endif
#if TIER >= 2
  vUvSets = vec4(more.uv0, more.uv1);
  vTangent = vec4(safeNormalize(unpackDirection32(more.tangent) * mat3(rows)), more.bitangentSign * handednessOf(rows));
  vPreviousClip = (frame.previousClipFromRelative * vec4(previousPosition(instance, vertex.position, rows) + offset, 1)).xyw;
#endif
}

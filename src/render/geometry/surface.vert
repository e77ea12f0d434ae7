#version 460
#include "render/geometry/depth_ties.glsl"
#include "render/geometry/vertex_terms.glsl"
#include "render/material/sample_material.glsl"
#define VARYING out
#include "render/geometry/surface_varyings.glsl"

READS(kBindingDrawList, uint drawList[]);

invariant gl_Position;  // A surface may be drawn again, with a test for equal depth.

void main() {
  uint instance = push.listed != 0 ? drawList[gl_InstanceIndex] : gl_InstanceIndex;
  GpuInstance record = instanceAt(instance);
  GpuVertex vertex = vertexAt(record.firstVertex + gl_VertexIndex);
  mat3x4 rows = rowsRelativeTo(record.rows, frame.eye);
  precise vec3 position = vec4(vertex.position, 1) * rows;
  vec3 previous = previousPosition(instance, gl_VertexIndex, vertex.position, rows);
#ifdef EFFECT
  beginEffect(instance, push.inHull != 0);
  position += effectOffset(record, gl_VertexIndex, vertex);
  vLocalPosition = vertex.position;
#endif
#ifdef EFFECT_MOVES
  GpuInstance before = record;
  uint motion = motionOf(instance);
  if (motion != kNone) before.rows = motions[motion].rows;
  time = frame.previousTime;
  loadEffectParameters(motion != kNone && motions[motion].effectValues != kNone ? motions[motion].effectValues : record.effectValues);
  previous += effectOffset(before, gl_VertexIndex, vertex);
#endif
  precise vec4 clip = frame.clipFromRelative * vec4(position, 1);
  clip.z *= tieBreaker(instance);
  gl_Position = clip;
  gl_PointSize = 1.0;

  vPosition = position;
  vec3 normal = worldNormal(rows, unpackDirection32(vertex.normal));
  vNormal = vec4(normal, dot(normal, position));
  vInstance = instance;
  GpuAttributes more = attributesOf(record.firstAttributes, gl_VertexIndex);
  vMaterial = uvec3(record.material, materials[record.material].maps[kTextureBaseColor].handle);
  vColor = colorOf(more);
  vBaseUv = mapCoordinates(record.material, kTextureBaseColor, vec4(more.uv0, more.uv1));
  vUvSets = vec4(more.uv0, more.uv1);
  vTangent = worldTangent(rows, more);
  vPreviousClip = (frame.previousClipFromRelative * vec4(previous, 1)).xyw;
}

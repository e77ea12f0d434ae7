#version 460
// Morphs, then skins. Each workgroup takes 64 vertices of one job.
#include "render/gpu_scene/deform_types.h"
#include "render/common/math.glsl"
#include "render/common/packing.glsl"

layout(local_size_x = 64) in;
READS(kBindingDeformJobs, DeformJob jobs[]);
READS(kBindingDeformParts, uvec2 parts[]);  // A job and its first vertex.
READS(kBindingPoses, vec4 poses[]);
READS(kBindingRigs, uvec4 rigs[]);
WRITES(kBindingVertices, GpuVertex vertices[]);
WRITES(kBindingAttributes, uint attributes[]);

#include "render/gpu_scene/attributes.glsl"

mat3x4 skinRows(DeformJob job, uint vertex) {
  uvec4 influence = rigs[job.influences + vertex];
  uvec4 joints = min((uvec4(influence.xx, influence.yy) >> uvec4(0, 16, 0, 16)) & 0xFFFFu, job.jointCount - 1);
  vec4 weights = vec4(unpackUnorm2x16(influence.z), unpackUnorm2x16(influence.w));
  float total = dot(weights, vec4(1));
  if (total == 0.0) return mat3x4(1);
  mat3x4 rows = mat3x4(0);
  [[unroll]] for (int i = 0; i < 4; ++i) {
    uint first = job.firstJoint + 3 * joints[i];
    rows += mat3x4(poses[first], poses[first + 1], poses[first + 2]) * (weights[i] / total);
  }
  return rows;
}

void main() {
  uvec2 part = parts[gl_WorkGroupID.x];
  DeformJob job = jobs[part.x];
  uint vertex = part.y + gl_LocalInvocationID.x;
  if (vertex >= job.vertexCount) return;

  GpuAttributes more = attributesOf(job.sourceAttributes, vertex);
  vec3 position = vertices[job.sourceVertices + vertex].position;
  vec3 normal = normalize(unpackDirection32(vertices[job.sourceVertices + vertex].normal));
  vec3 tangent = normalize(unpackDirection32(more.tangent));
  if (job.updatedVertices != kNone) {
    position = poses[job.updatedVertices + 2 * vertex].xyz;
    normal = poses[job.updatedVertices + 2 * vertex + 1].xyz;
  }
  for (uint i = 0; i < job.weightCount; ++i) {
    vec2 target = poses[job.firstWeight + i].xy;
    uint first = job.morphs + 3 * (uint(target.x) * job.vertexCount + vertex);
    position += target.y * uintBitsToFloat(rigs[first].xyz);
    normal += target.y * uintBitsToFloat(rigs[first + 1].xyz);
    tangent += target.y * uintBitsToFloat(rigs[first + 2].xyz);
  }
  if (job.influences != kNone) {
    mat3x4 rows = skinRows(job, vertex);
    position = vec4(position, 1) * rows;
    // Where the skin mirrors only a part of the mesh, both winding and normals flip, so it is shaded correctly as a
    // back face.
    float side = handednessOf(rows) * job.handedness;
    normal = worldNormal(rows, normal) * side;
    tangent = tangent * mat3(rows) * side;
    more.bitangentSign *= job.handedness;
  }

  GpuVertex posed = GpuVertex(position, packDirection32(normal));
  GpuVertex before = vertices[job.targetVertices + vertex];
  if (job.history != kPoseReplaces) vertices[job.previousVertices + vertex].position = job.history == kFirstPose ? position : before.position;
  vertices[job.targetVertices + vertex] = posed;
  if (job.sourceAttributes == kNone) return;
  uint source = attributeAddress(job.sourceAttributes, vertex), target = attributeAddress(job.targetAttributes, vertex);
  for (uint i = 0; job.history == kFirstPose && i < attributeWords(job.sourceAttributes); ++i) attributes[target + i] = attributes[source + i];
  uint signs = more.bitangentSign == 0.0 ? 0 : more.bitangentSign < 0.0 ? kTangentExists | kTangentReversed : kTangentExists;
  attributes[target + 2] = (packDirection32(tangent) & ~(kTangentExists | kTangentReversed)) | signs;
}

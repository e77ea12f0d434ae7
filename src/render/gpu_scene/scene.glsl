// Read access to the scene. What a shader does not use is dropped when it is compiled.
#ifndef SCONCE_SCENE_GLSL
#define SCONCE_SCENE_GLSL

#include "render/common/math.glsl"
#include "render/common/packing.glsl"
#include "render/gpu_scene/scene_types.h"
#include "render/common/software.glsl"

READS(kSlotVertices, GpuVertex vertices[]);
READS(kSlotAttributes, GpuAttributes attributes[]);
READS(kSlotIndices, uint indices[]);
READS(kSlotClusters, GpuCluster clusters[]);
READS(kSlotMeshes, GpuMesh meshes[]);
READS(kSlotMaterials, GpuMaterial materials[]);
READS(kSlotInstances, GpuInstance instances[]);
READS(kSlotMotions, GpuMotion motions[]);
READS(kSlotLights, GpuLight lights[]);
READS(kSlotBatches, GpuBatch batches[]);
FETCHES(kSlotVertices, vertexTexels);
FETCHES(kSlotIndices, indexTexels);
FETCHES(kSlotClusters, clusterTexels);
FETCHES(kSlotInstances, instanceTexels);

uint indexAt(uint i) { return kSoftware ? fetchWord(indexTexels, i) : indices[i]; }

GpuVertex vertexAt(uint i) {
  if (!kSoftware) return vertices[i];
  uvec4 words = fetchWords(vertexTexels, i);
  return GpuVertex(uintBitsToFloat(words.xyz), words.w);
}

GpuCluster clusterAt(uint i) {
  if (!kSoftware) return clusters[i];
  uvec4 a = fetchWords(clusterTexels, 2 * i), b = fetchWords(clusterTexels, 2 * i + 1);
  return GpuCluster(uintBitsToFloat(a.xyz), a.w, uintBitsToFloat(b.xyz), b.w);
}

GpuInstance instanceAt(uint i) {
  if (!kSoftware) return instances[i];
  vec4 rows[3] = {fetchFloats(instanceTexels, 7 * i), fetchFloats(instanceTexels, 7 * i + 1), fetchFloats(instanceTexels, 7 * i + 2)};
  uvec4 a = fetchWords(instanceTexels, 7 * i + 3), b = fetchWords(instanceTexels, 7 * i + 4), c = fetchWords(instanceTexels, 7 * i + 5);
  uvec4 d = fetchWords(instanceTexels, 7 * i + 6);
  return GpuInstance(rows, uintBitsToFloat(a.xyz), a.w, uintBitsToFloat(b.xyz), b.w, c.x, c.y, c.z, c.w, d.x, d.y, 0, 0);
}

GpuAttributes attributesOf(uint firstAttributes, uint vertex) {
  if (firstAttributes == kNone) return GpuAttributes(vec2(0), vec2(0), uvec2(kNone), 0u, 0.0);
  return attributes[firstAttributes + vertex];
}

vec4 colorOf(GpuAttributes a) { return vec4(unpackUnorm2x16(a.color.x), unpackUnorm2x16(a.color.y)); }

// `sets` holds both sets of texture coordinates.
vec2 textureCoordinates(uint material, uint textureSlot, vec4 sets) {
  UvTransform transform = materials[material].uv[textureSlot];
  vec3 uv = vec3(transform.toU.w == 0.0 ? sets.xy : sets.zw, 1);
  return vec2(dot(transform.toU.xyz, uv), dot(transform.toV.xyz, uv));
}

#endif

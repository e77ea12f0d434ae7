// Read access to the scene. What a shader does not use is dropped when it is compiled.
#ifndef SCONCE_SCENE_GLSL
#define SCONCE_SCENE_GLSL

#include "render/common/math.glsl"
#include "render/common/packing.glsl"
#include "render/gpu_scene/scene_types.h"
#include "render/common/software.glsl"

#define SCENE_TABLE(number, declaration) \
  layout(std430, set = kSceneSet, binding = number) restrict readonly buffer number##Block { declaration; }
// GpuScene lists the tables that can be read like this.
#define SCENE_TEXELS(number, name) layout(set = kSceneSet, binding = number + kTexelAlias) uniform usamplerBuffer name

SCENE_TABLE(kTableVertices, GpuVertex vertices[]);
SCENE_TABLE(kTableAttributes, uint attributes[]);
SCENE_TABLE(kTableIndices, uint indices[]);
SCENE_TABLE(kTableClusters, GpuCluster clusters[]);
SCENE_TABLE(kTableMeshes, GpuMesh meshes[]);
SCENE_TABLE(kTableMaterials, GpuMaterial materials[]);
SCENE_TABLE(kTableLayers, GpuLayers materialLayers[]);
SCENE_TABLE(kTableInstances, GpuInstance instances[]);
SCENE_TABLE(kTableMotions, GpuMotion motions[]);
SCENE_TABLE(kTableLights, GpuLight lights[]);
SCENE_TABLE(kTableBatches, GpuBatch batches[]);
SCENE_TABLE(kTableEffectValues, uvec4 effectValues[]);
SCENE_TABLE(kTableInstanceNodes, GpuTreeNode instanceNodes[]);
SCENE_TABLE(kTableInstanceCells, GpuTreeCell instanceCells[]);
SCENE_TABLE(kTableLightNodes, GpuTreeNode lightNodes[]);
SCENE_TABLE(kTableLightCells, GpuTreeCell lightCells[]);

SCENE_TEXELS(kTableVertices, vertexTexels);
SCENE_TEXELS(kTableIndices, indexTexels);
SCENE_TEXELS(kTableClusters, clusterTexels);
SCENE_TEXELS(kTableInstances, instanceTexels);
SCENE_TEXELS(kTableEffectValues, effectValueTexels);
SCENE_TEXELS(kTableInstanceNodes, instanceNodeTexels);
SCENE_TEXELS(kTableLightNodes, lightNodeTexels);

uint indexAt(uint i) { return kSoftware ? fetchWord(indexTexels, i) : indices[i]; }
RECORD_ACCESSOR(GpuVertex, GPU_VERTEX, vertexAt, vertices, vertexTexels)
RECORD_ACCESSOR(GpuCluster, GPU_CLUSTER, clusterAt, clusters, clusterTexels)
RECORD_ACCESSOR(GpuInstance, GPU_INSTANCE, instanceAt, instances, instanceTexels)
RECORD_ACCESSOR(GpuTreeNode, GPU_TREE_NODE, instanceNodeAt, instanceNodes, instanceNodeTexels)
RECORD_ACCESSOR(GpuTreeNode, GPU_TREE_NODE, lightNodeAt, lightNodes, lightNodeTexels)

#include "render/gpu_scene/attributes.glsl"

#endif

// The scene as the GPU holds it. Positions are in world space unless stated.
#ifndef SCONCE_SHARED_SCENE_TYPES_H
#define SCONCE_SHARED_SCENE_TYPES_H

#include "render/common/slots.h"

SHARED_BEGIN

struct GpuVertex {
  vec3 position;  // Mesh space.
  uint normal;    // Octahedral, 16 + 16 bits.
};
SHARED_SIZE(GpuVertex, 16)

// Kept apart from positions, since shadows and plain materials do without.
struct GpuAttributes {
  vec2 uv0;
  vec2 uv1;
  uvec2 color;   // 16 bits a channel.
  uint tangent;  // Octahedral.
  float bitangentSign;
};
SHARED_SIZE(GpuAttributes, 32)

struct GpuCluster {
  vec3 center;  // Mesh space.
  uint firstIndex;
  vec3 halfSize;
  uint triangleCount;
};
SHARED_SIZE(GpuCluster, 32)

const uint kMaxCasterLods = 6;

struct GpuCasterLod {
  uint firstCluster, clusterCount;
  float error;  // Mesh units; huge for a level that the mesh lacks.
};

// A deformed instance has a record, vertices and clusters of its own.
struct GpuMesh {
  GpuCasterLod levels[kMaxCasterLods];
  uint previousVertices;  // Where a deformed mesh has its pose before the last change.
  uint posedInStep;
};
SHARED_SIZE(GpuMesh, 80)

const uint kTextureBaseColor = 0;
const uint kTextureMetallicRoughness = 1;
const uint kTextureNormal = 2;
const uint kTextureOcclusion = 3;
const uint kTextureEmissive = 4;
const uint kTextureTransmission = 5;
const uint kTextureThickness = 6;
const uint kTextureCount = 7;

const uint kMaterialUnlit = 1;
const uint kMaterialMasked = 2;
const uint kMaterialNormalMapped = 4;
const uint kMaterialEmissiveMapped = 8;
const uint kMaterialBlended = 16;
const uint kMaterialAdditive = 32;

// u = dot(toU.xyz, vec3(uv, 1)), and likewise v. toU.w is the set of coordinates.
struct UvTransform {
  vec4 toU, toV;
};

struct GpuMaterial {
  vec4 baseColor;
  vec3 emissive;
  uint flags;
  vec3 f0;  // Of the dielectric, head on.
  float f90;
  float metallic, roughness, normalScale, occlusionStrength;
  vec3 sheenColor;
  float sheenRoughness;
  float clearcoat, clearcoatRoughness, alphaCutoff, transmission;
  vec3 absorption;  // Per metre.
  float thickness;
  float ior, dispersion, refractionStrength;
  uint alphaMapSampling;  // Two bits each: the Wrap of u, the Wrap of v, the magnifying Filter.
  uvec2 alphaMapSize;
  uint alphaMap;  // The first word of its mip chain, or kNone.
  uint unused;
  UvTransform uv[kTextureCount];
};
SHARED_SIZE(GpuMaterial, 368)

const uint kInstanceDrawn = 1;
const uint kInstanceCaster = 2;
const uint kInstanceDynamic = 4;  // Changed lately, so it is kept out of cached static depth.
const uint kInstanceMirrored = 8;
const uint kInstanceSolid = 16;
const uint kInstanceMasked = 32;
const uint kInstanceUnlit = 64;  // Points or lines with no normals.
const uint kInstanceDeformed = 128;
const uint kInstanceEffectCaster = 256;  // Its effect draws its shadow.
const uint kInstanceMotionShift = 9;     // The rest of the flags index the motions.
const uint kMaxInstances = 1u << 23;

struct GpuInstance {
  vec4 rows[3];  // From mesh to world space.
  vec3 center;
  uint flags;
  vec3 halfSize;
  uint batch;
  uint firstVertex;
  uint firstAttributes;  // kNone if the mesh has none.
  uint material;
  uint mesh;
  uint effect;  // Its number, or 0.
  uint effectValues;
  uint unused0, unused1;
};
SHARED_SIZE(GpuInstance, 112)

// Where an instance was before the last change. It counts only if `instance` points back.
struct GpuMotion {
  vec4 rows[3];
  uint instance;
  uint unused0, unused1, unused2;
};
SHARED_SIZE(GpuMotion, 64)

// Instances that one instanced draw can serve.
struct GpuBatch {
  uint firstIndex, indexCount;
  uint listStart;     // Its part of the draw list.
  uint group;         // kNone for an unused batch.
  uint firstCommand;  // Of its group.
  uint triangleCount;
  uint textureSet;  // For the rasteriser in compute; kNone if there is no texture.
  uint doubleSided;
};
SHARED_SIZE(GpuBatch, 32)

const uint kLightShining = 1;
const uint kLightDirectional = 2;
const uint kLightShadowed = 4;

struct GpuLight {
  vec3 position;  // For a directional light, the origin of its shadow's grid.
  float range;
  vec3 intensity;
  uint flags;
  vec3 direction;
  float cosOuter;  // -1 for a point light.
  float coneScale, coneOffset, shadowPriority, sourceRadius;
  float shadowRange;   // At least the range. Casters beyond it are left out.
  uint shadowVersion;  // Changes with whatever spoils the light's cached pages.
  uint unused0, unused1;
};
SHARED_SIZE(GpuLight, 80)

const uint kTreeCellItems = 32;
const uint kTreeCellBit = 0x80000000u;  // Marks a cell among node numbers.

struct GpuTreeNode {
  vec3 center;
  uint firstCell;
  vec3 halfSize;
  uint unused;
  uint children[8];
};
SHARED_SIZE(GpuTreeNode, 64)

struct GpuTreeCell {
  uint items[kTreeCellItems];  // Padded with kNone.
  uint next;
};
SHARED_SIZE(GpuTreeCell, 132)

SHARED_END
#endif

// The scene as the GPU holds it. Positions are in world space unless stated.
#ifndef SCONCE_SCENE_TYPES_H
#define SCONCE_SCENE_TYPES_H

#include "render/common/bindings.h"

SHARED_BEGIN

// In kSceneSet.
const uint kTableVertices = 0;
const uint kTableAttributes = 1;
const uint kTableIndices = 2;
const uint kTableClusters = 3;
const uint kTableMeshes = 4;
const uint kTableMaterials = 5;
const uint kTableInstances = 6;
const uint kTableMotions = 7;
const uint kTableLights = 8;
const uint kTableBatches = 9;
const uint kTableEffectValues = 10;
const uint kTableInstanceNodes = 11;
const uint kTableInstanceCells = 12;
const uint kTableLightNodes = 13;
const uint kTableLightCells = 14;
const uint kTableLayers = 15;
const uint kTableCount = 16;

#define GPU_VERTEX(FIELD)                 \
  FIELD(vec3, position) /* Mesh space. */ \
  FIELD(uint, normal)   /* Octahedral, 16 + 16 bits. */
SHARED_RECORD(GpuVertex, 16, GPU_VERTEX)

// A vertex's attributes are kept apart from its position, since shadows and plain materials do without. They are words:
// the first set of coordinates, and the tangent, whose lowest bits in x and y say that it exists and that its bitangent
// is reversed. A mesh with colours or a second set has four more: that set, and a colour of 16 bits a channel.
const uint kShortAttributeWords = 3, kLongAttributeWords = 7;
const uint kLongAttributes = 1u << 31;  // In the address of a mesh's first.
const uint kTangentExists = 1, kTangentReversed = 1u << 16;

// The bits of a shape.
const uint kClusterCountBits = 63;  // Of triangles, or of children.
const uint kClusterIsNode = 64;
const uint kClusterOverNodes = 128;
const uint kClusterMovedBorder = 256;

const uint kMaxClusterTreeDepth = 5;
const uint kFewClusters = 96;  // Up to this many, testing each is faster than walking the tree.

// A cluster or a node, as mesh/cluster.hpp describes them, in the mesh's space.
#define GPU_CLUSTER(FIELD)                                                             \
  FIELD(vec3, center)                                                                  \
  FIELD(uint, first) /* An index; for a node, how far before it its children start. */ \
  FIELD(vec3, halfSize)                                                                \
  FIELD(uint, shape)                                                                   \
  FIELD(vec4, ownSphere)                                                               \
  FIELD(vec4, coarserSphere)                                                           \
  FIELD(float, ownError)                                                               \
  FIELD(float, coarserError)                                                           \
  FIELD(float, stray)                                                                  \
  FIELD(uint, cone) /* Signed bytes. */
SHARED_RECORD(GpuCluster, 80, GPU_CLUSTER)

// A deformed instance has a record, vertices and clusters of its own.
struct GpuMesh {
  uint firstRoot, rootShape;        // The top of its clusters' tree, as if they were a node's children.
  uint firstCluster, clusterCount;  // Not counting nodes.
  float radius;                     // Of its bounds at rest.
  uint previousVertices;            // The first vertex of a deformed mesh's previous pose.
  uint posedInFrame;
};
SHARED_SIZE(GpuMesh, 28)

const uint kTextureBaseColor = 0;
const uint kTextureMetallicRoughness = 1;
const uint kTextureNormal = 2;
const uint kTextureOcclusion = 3;
const uint kTextureEmissive = 4;
const uint kTextureTransmission = 5;
const uint kTextureThickness = 6;
const uint kFirstLayerTexture = 7;  // From here on their maps are in GpuLayers.
const uint kTextureSpecular = 7;
const uint kTextureSpecularColor = 8;
const uint kTextureClearcoat = 9;
const uint kTextureClearcoatRoughness = 10;
const uint kTextureClearcoatNormal = 11;
const uint kTextureSheenColor = 12;
const uint kTextureSheenRoughness = 13;
const uint kTextureAnisotropy = 14;
const uint kTextureIridescence = 15;
const uint kTextureIridescenceThickness = 16;
const uint kTextureDiffuseTransmission = 17;
const uint kTextureDiffuseTransmissionColor = 18;
const uint kTextureCount = 19;
const uint kSrgbTextures = (1u << kTextureBaseColor) | (1u << kTextureEmissive) | (1u << kTextureSpecularColor) |
                           (1u << kTextureSheenColor) | (1u << kTextureDiffuseTransmissionColor);

const uint kMaterialUnlit = 1;
const uint kMaterialMasked = 2;
const uint kMaterialEmissiveMapped = 8;
const uint kMaterialBlended = 16;
const uint kMaterialAdditive = 32;
const uint kMaterialFurtherMapped = 64;  // It has a texture besides the base colour's, or layers that vary.
const uint kMaterialTwoSided = 128;      // Its back faces are drawn.
const uint kMaterialLayersVary = 256;    // Its layers are sampled and kept for each pixel.

// A texture as a material reads it.
struct GpuTextureMap {
  vec4 transform;  // u = dot(transform.xy, uv) + offset.x, and v likewise from zw.
  vec2 offset;
  uvec2 handle;  // As texture_types.h describes.
};

struct GpuMaterial {
  vec4 baseColor;
  vec3 emissive;
  uint flags;
  vec3 f0;  // Of the dielectric.
  float f90;
  float metallic, roughness, normalScale, occlusionStrength;
  float alphaCutoff, transmission;
  uint layers;  // Its GpuLayers, or kNone.
  uint unused;
  vec3 absorption;  // Per metre.
  float thickness;
  float ior, dispersion, refractionStrength;
  uint secondUvSets;  // A bit for each map that reads the second set of coordinates.
  GpuTextureMap maps[kFirstLayerTexture];
};
SHARED_SIZE(GpuMaterial, 336)

// The parameters of glTF's material extensions, which few materials have.
struct GpuLayers {
  vec3 tintedF0;  // The dielectric's, before its map, its limit of 1 and its strength.
  uint mapped;    // A bit for each slot that has a texture.
  vec3 sheenColor;
  float sheenRoughness;
  vec3 diffuseTransmissionColor;
  float diffuseTransmission;
  float clearcoat, clearcoatRoughness, clearcoatNormalScale, anisotropy;
  vec2 anisotropyTurn;  // Cosine and sine.
  vec2 filmThickness;   // Nanometres, for texels of 0 and 1.
  float iridescence, filmIor;
  uint unused0, unused1;
  GpuTextureMap maps[kTextureCount - kFirstLayerTexture];
};
SHARED_SIZE(GpuLayers, 480)

const uint kInstanceDrawn = 1;
const uint kInstanceCaster = 2;
const uint kInstanceDynamic = 4;  // Changed lately, so it is kept out of cached static depth.
const uint kInstanceMirrored = 8;
const uint kInstanceSolid = 16;
const uint kInstanceMasked = 32;
const uint kInstanceUnlit = 64;  // Points or lines with no normals.
const uint kInstanceDeformed = 128;
const uint kInstanceEffectCaster = 256;  // Its effect draws its shadow.
const uint kInstanceMotionShift = 9;     // The rest of the flags number its last motion.
const uint kMaxInstances = 1u << 23;
// Frames without a change after which a dynamic caster counts as static.
const uint kSettleFrames = 32;
const float kGradualStep = 0.25F;  // Metres. What moves farther in a frame has jumped.

#define GPU_INSTANCE(FIELD)                                      \
  FIELD(mat3x4, rows) /* From mesh to world space. */            \
  FIELD(vec3, center)                                            \
  FIELD(uint, flags)                                             \
  FIELD(vec3, halfSize)                                          \
  FIELD(uint, batch)                                             \
  FIELD(uint, firstVertex)                                       \
  FIELD(uint, firstAttributes) /* kNone if the mesh has none. */ \
  FIELD(uint, material)                                          \
  FIELD(uint, mesh)                                              \
  FIELD(uint, effect) /* Its number, or 0. */                    \
  FIELD(uint, effectValues)                                      \
  FIELD(uint, showsALight)  /* As InstanceRecord has it. */      \
  FIELD(uint, tangentUvSet) /* As MeshGeometry has it. */        \
  FIELD(vec3, tint)                                              \
  FIELD(uint, layers)
SHARED_RECORD(GpuInstance, 128, GPU_INSTANCE)

// Where an instance was in the view's previous frame. It counts only if `instance` points back.
struct GpuMotion {
  mat3x4 rows;
  uint instance;
  uint effectValues;  // Of an effect that moves vertices; kNone if they were the same.
  uint unused0, unused1;
};
SHARED_SIZE(GpuMotion, 64)

// What the rasterisers of clusters tell apart.
const uint kKindDoubleSided = 1;
const uint kKindMasked = 2;
const uint kKindCount = 4;

// Instances that one instanced draw can serve.
struct GpuBatch {
  uint firstIndex, indexCount;
  uint listStart;     // Its part of the draw list.
  uint group;         // kNone for an unused batch.
  uint firstCommand;  // Of its group.
  uint triangleCount;
  uint drawnHere;  // The batch whose draw the thread of this index writes, which sorts a group's draws.
  uint kind;       // kNone if it is not drawn as clusters.
};
SHARED_SIZE(GpuBatch, 32)

const uint kMaxLights = 1u << 24;

const uint kLightShining = 1;
const uint kLightDirectional = 2;
const uint kLightShadowed = 4;
const uint kLightHasReachMap = 8;  // Of a view's light alone: its reach map is up to date.
const uint kLightPatterned = 16;
const uint kLightArea = 32;  // With these it is a rectangle, a disc, a tube or a sphere:
const uint kLightFlat = 64, kLightRound = 128, kLightTube = 256;
const uint kLightLayered = 512;  // It is not on all layers.

struct GpuLight {
  vec3 position;  // For a directional light, the origin of its shadow's grid.
  float range;
  vec3 intensity;
  uint flags;
  vec3 direction;
  float cosOuter;  // -1 for a point light.
  float coneScale, coneOffset, shadowPriority, sourceRadius;
  float shadowRange;   // At least the range. Casters beyond it are left out.
  uint shadowVersion;  // Changes with whatever invalidates the light's cached pages.
  uvec2 pattern;       // A texture's handle.
  vec3 right;
  float fogScale;
  vec2 halfSize;  // Of an area light.
  uint layers;
  uint unused;
};
SHARED_SIZE(GpuLight, 112)

struct GpuDecal {
  mat3x4 rows;  // Of the inverse of its linear part, with its centre in w.
  vec4 shares;  // Of colour, normal, roughness and emission.
  vec2 fadeCosines;
  float end, fadeSeconds;  // In the scene's time.
  float opacity;           // 0 if it is hidden.
  uint material, layers, wraps;
};
SHARED_SIZE(GpuDecal, 96)

const uint kTreeCellItems = 32;
const uint kTreeCellBit = 0x80000000u;  // Marks a cell among node numbers.

const uint kMaxTreeDepth = 24;

#define GPU_TREE_NODE(FIELD) \
  FIELD(vec3, center)        \
  FIELD(uint, firstCell)     \
  FIELD(vec3, halfSize)      \
  FIELD(uint, unused)        \
  FIELD(SHARED_ARRAY(uint, 8), children)
SHARED_RECORD(GpuTreeNode, 64, GPU_TREE_NODE)

struct GpuTreeCell {
  uint items[kTreeCellItems];  // Padded with kNone.
  uint next;
};
SHARED_SIZE(GpuTreeCell, 132)

struct ScatterPush {
  uint recordCount, recordWords;
};
const uint kBindingScatterSource = kOwnBindings;
const uint kBindingScatterTable = kOwnBindings + 1;

const float kSharpRoughness = 0.1F;  // Below it each pixel traces a reflection, and above it each 2 x 2.

SHARED_END
#endif

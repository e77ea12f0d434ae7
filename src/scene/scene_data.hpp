#pragma once

#include <memory>
#include <vector>

#include <sconce/decal.hpp>
#include <sconce/fog.hpp>
#include <sconce/image.hpp>
#include <sconce/layers.hpp>
#include <sconce/light_desc.hpp>
#include <sconce/surface.hpp>

#include "assets/model_data.hpp"
#include "assets/textures/prepared_texture.hpp"
#include "effects/effect_program.hpp"
#include "mesh/mesh_geometry.hpp"
#include "scene/change_log.hpp"
#include "scene/emitter_record.hpp"
#include "scene/model_reach.hpp"
#include "scene/octree_layout.hpp"

// The scene as a renderer reads it: flat records in world space. A record's index is its handle's index. Slots are
// reused, and `generation` tells a new object from the one that was there before.

namespace sconce {

class Handle;
class Scene;

struct TextureRecord {
  std::shared_ptr<const TextureSource> image;  ///< Null in a free slot. Never changes while the texture lives.
  std::uint32_t generation = 0;
  /// From an asset. The first renderer to see the texture takes it, so that it is freed once it is on the GPU.
  mutable PreparedImage prepared;
  Image updated;              ///< What Texture::update last gave, in place of `image`.
  std::uint64_t updates = 0;  ///< How often it was called.
};

struct MeshRecord {
  std::shared_ptr<const MeshGeometry> geometry;  ///< Null in a free slot. Never changes while the mesh lives.
  std::uint32_t generation = 0;
};

struct MaterialRecord {
  bool alive = false;
  Surface surface;
  struct Slot {
    std::uint32_t texture = kNone;
    Sampling sampling;
  };
  std::array<Slot, kTextureSlotCount> textures;  ///< By TextureSlot.
  std::uint32_t generation = 0;
};

/// The pose of a skinned, morphed or updated instance. A vertex is morphed, skinned, then moved by the instance's
/// matrix.
struct Deformation {
  std::vector<glm::vec3> positions, normals;  ///< In place of the mesh's own, if it is updatable.
  std::vector<Affine> joints;                 ///< From the mesh's space to the instance's; empty without a skin.
  std::vector<float> morphWeights;
  std::uint64_t version = 0;  ///< Grows whenever any of them changes.
  bool mayMirror = false;     ///< If not, no joint has a negative determinant.
};

struct ParameterValue {
  int components = 0;  ///< 0 for a texture.
  glm::vec4 numbers{0};
  std::shared_ptr<const TextureSource> image;  ///< Null stands for white.

  bool operator==(const ParameterValue&) const = default;
};

/// An effect with a value for each of its parameters. It never changes: an edit makes a new one.
struct EffectBinding {
  std::shared_ptr<const EffectProgram> program;
  std::vector<ParameterValue> values;
};

struct InstanceRecord {
  Affine world{1};
  Aabb bounds;  ///< World space, in the current pose.
  std::uint32_t mesh = kNone, material = kNone;
  std::uint32_t generation = 0;
  /// Alive, visible, not flattened to nothing, and so in the octree. Its mesh and material are then alive too.
  bool drawn = false;
  bool castsShadow = true;
  bool showsALight = false;  ///< It is an area light's emissive mesh, so its emission lights nothing itself.
  std::shared_ptr<const Deformation> deformation;  ///< Null for a rigid instance; may be shared by several.
  std::shared_ptr<const EffectBinding> effect;     ///< May be null, or shared by several.
  glm::vec3 tint{1};
  LayerMask layers = kWorldLayer;
};

struct LightRecord {
  LightType type = LightType::kPoint;
  glm::vec3 position{0};
  glm::vec3 direction{0, 0, -1};  ///< Unit length: where the light goes.
  glm::vec3 intensity{0};         ///< Colour times candela or lux, with fade, pulse and flicker applied.
  float range = 0;                ///< Finite and above 0. Pulse and flicker do not change it.
  float innerCone = 0, outerCone = 0;
  float shadowPriority = 1;
  float sourceRadius = 0;  ///< Of an area light, the radius around all of it.
  std::uint32_t generation = 0;
  bool shining = false;  ///< Alive and enabled, and so in the octree or among the directional lights.
  bool castsShadow = true;
  bool automaticRange = false;  ///< The range follows from the intensity.
  float fogScale = 1;
  glm::vec3 right{1, 0, 0};                      ///< Unit length, across the direction.
  glm::vec3 halfSize{0};                         ///< Of an area light, along its axes.
  std::shared_ptr<const TextureSource> pattern;  ///< May be null.
  LayerMask layers = kAllLayers;

  bool operator==(const LightRecord&) const = default;
};

/// There are few, so a renderer reads them all in each frame, and no change is logged.
struct FogRecord {
  Fog fog;
  Affine world{1};
  bool shown = false;
};

struct DecalRecord {
  DecalDesc desc;
  Affine world{1};
  std::uint32_t material = kNone;  ///< kNone in a free slot.
  bool shown = false;
  double born = 0;
  std::uint64_t serial = 0;  ///< Grows with each that is added.

  [[nodiscard]] double end() const { return born + desc.lifetime; }
};

struct SceneData {
  std::vector<TextureRecord> textures;
  std::vector<MeshRecord> meshes;
  std::vector<MaterialRecord> materials;
  std::vector<InstanceRecord> instances;
  std::vector<LightRecord> lights;
  std::vector<FogRecord> fogVolumes;
  std::vector<EmitterRecord> emitters;
  std::vector<DecalRecord> decals;
  std::vector<std::uint32_t> decalOrder;  ///< The living ones, from the bottom up.
  std::uint64_t decalOrderVersion = 0;    ///< Grows with any change to that, or to their choice of material.
  std::vector<std::shared_ptr<const EffectProgram>> effects;  ///< Null in a free slot; replaced by a reload.
  std::vector<std::uint32_t> directionalLights;               ///< Those that shine.
  std::uint32_t lightCount = 0;                               ///< Alive, whether enabled or not.
  std::uint32_t emptyings = 0;                                ///< How often its last instance has been removed.
  OctreeLayout instanceTree, lightTree;
  double time = 0;  ///< Seconds that the scene has been advanced by.
};

/// A renderer's access to a scene. It keeps the data alive, so the two may be destroyed in either order.
class SceneReader {
 public:
  /// The log starts with everything that the scene holds.
  explicit SceneReader(const Scene& scene);
  ~SceneReader();
  SceneReader(const SceneReader&) = delete;
  SceneReader& operator=(const SceneReader&) = delete;

  /// Brings the records up to date for a view: pending transforms, and the poses and light behaviours that can
  /// show in the frustum, directly or by a shadow. A renderer may have a sun that the scene knows nothing of.
  void prepare(const Frustum& frustum, Walls* walls = nullptr, bool underOwnSun = false);

  /// Throws Error(kStaleHandle) unless the handle is valid and of this scene.
  void check(const Handle& handle) const;

  [[nodiscard]] const SceneData& data() const;
  /// The reader clears the sets once it has acted on them.
  [[nodiscard]] ChangeLog& changes();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace sconce

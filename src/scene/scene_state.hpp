#pragma once

#include "scene/decal_store.hpp"
#include "scene/effect_store.hpp"
#include "scene/emitter_store.hpp"
#include "scene/instance_store.hpp"
#include "scene/light_meshes.hpp"
#include "scene/light_store.hpp"
#include "scene/poser.hpp"
#include "scene/scene_link.hpp"

namespace sconce {

struct CameraState {
  CameraData data;
  std::uint32_t node = kNone;
  CameraLayers layers = {};
  Foreground foreground = {};
  std::optional<SlotRef> foregroundNode = {};
};

/// All that a Scene holds: the stores, and the edits that span several of them. Indices are taken on trust; the
/// public classes check them.
class SceneState {
 public:
  SceneState() = default;
  SceneState(const SceneState&) = delete;
  SceneState& operator=(const SceneState&) = delete;

  std::uint32_t addCamera(std::uint32_t node, CameraData camera);
  void removeCamera(std::uint32_t camera);
  /// It shows once its node has been marked as moved, and flushed.
  std::uint32_t addFogVolume(std::uint32_t node, const Fog& fog);
  void removeFogVolume(std::uint32_t volume);

  /// The node's joint in its model's rig, or kNone.
  [[nodiscard]] std::uint32_t jointOf(std::uint32_t node) const;
  /// What the file says of the node, or null.
  [[nodiscard]] const NodeData* fileNode(std::uint32_t node) const;
  [[nodiscard]] std::string_view nameOf(std::uint32_t node) const;
  /// JSON text, with the marks of its look.
  [[nodiscard]] std::string_view extrasOf(std::uint32_t node) const;
  /// Those of its file that are left, and then those of its look.
  [[nodiscard]] std::vector<std::uint32_t> nodesOf(std::uint32_t placement) const;
  /// After its tracks have changed or moved.
  void animateProperties(std::uint32_t placement);

  /// The node's transform without the work of any clip.
  [[nodiscard]] JointPose unanimatedOf(std::uint32_t node) const;
  /// `matrix` is null, or the exact form of `local`.
  void setLocal(std::uint32_t node, const JointPose& local, const Matrix* matrix = nullptr);
  /// Throws where that would make a loop or break a skeleton.
  void setParent(std::uint32_t node, std::uint32_t parent);
  /// With all that is on or below it.
  void removeNode(std::uint32_t node);
  /// In the current pose.
  [[nodiscard]] Matrix worldMatrixOf(std::uint32_t node);

  /// Carries the moves of nodes over to the records and the octrees.
  void flush();
  /// Poses what is wanted, then flushes.
  void update(const Poser::Wanted& wanted);

  std::shared_ptr<SceneLink> link = std::make_shared<SceneLink>(SceneLink{this});
  JobCallback jobs;
  SceneData data;
  ChangeLog changes;  ///< What the readers have yet to be told.
  std::vector<ChangeLog*> readerLogs;

  ResourceStore resources{data, changes};
  Hierarchy nodes;
  std::unordered_map<std::uint32_t, std::string> nodeNames;  ///< Those that the program gave.
  std::unordered_map<std::uint32_t, std::shared_ptr<const TunedNode>> tunedNodes;
  InstanceStore instances{data, changes, resources, nodes};
  EffectStore effects{data, changes, resources, instances};
  LightStore lights{data, changes, resources, nodes};
  LightMeshes lightMeshes{data, changes, instances.tree()};
  Pool<CameraState> cameras;
  Pool<std::uint32_t> fogVolumes;  ///< The node of each.
  DecalStore decals{data, changes, resources, nodes};
  EmitterStore emitters{*this};
  Pool<std::unique_ptr<LoadedModel>> models;
  Pool<PlacementState> placements;
  Poser poser{*this};
};

}  // namespace sconce

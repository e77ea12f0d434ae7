#pragma once

#include <sconce/scene.hpp>

#include "scene/scene_state.hpp"

namespace sconce {

enum class HandleKind : std::uint8_t {
  kNode,
  kInstance,
  kLight,
  kCamera,
  kPlacement,
  kAnimator,
  kModel,
  kMesh,
  kTexture,
  kMaterial,
  kEffect,
  kFogVolume,
  kDecal,
  kEmitter
};

/// A handle that has been checked.
struct Target {
  SceneState& scene;
  std::uint32_t index;
};

/// Between the public handles and the scene's indices. Whatever is stale throws Error(kStaleHandle).
struct SceneAccess {
  static const std::shared_ptr<SceneState>& stateOf(const Scene& scene);
  /// Null if the handle is stale.
  static SceneState* sceneOf(const Handle& handle) noexcept;

  static std::uint32_t indexOf(const Handle& handle) noexcept { return handle.index_; }
  static HandleKind kindOf(const Handle& handle) noexcept { return HandleKind{handle.kind_}; }

  static Target resolve(const Handle& handle);
  static Target resolve(const Handle& handle, HandleKind kind);
  /// The node that a Spatial stands on.
  static Target resolveNode(const Spatial& spatial);
  static void checkScene(const Target& target, const SceneState& scene);
  /// For a handle that is an argument of a call on `scene`.
  static std::uint32_t indexIn(const SceneState& scene, const Handle& handle, HandleKind kind);

  /// An empty handle for kNone.
  template <class Public>
  static Public make(const SceneState& scene, HandleKind kind, std::uint32_t index) {
    Public handle;
    if (index != kNone) point(handle, scene, kind, index);
    return handle;
  }

  static Playback makePlayback(const SceneState& scene, std::uint32_t placement, std::uint64_t id);
  static const Handle& ownerOf(const Playback& playback) { return playback.owner_; }
  static std::uint64_t idOf(const Playback& playback) { return playback.id_; }

 private:
  static void point(Handle& handle, const SceneState& scene, HandleKind kind, std::uint32_t index);
};

/// Replaces each setting that is at its default with the value from the looks of the scene's models.
Settings withLooks(const Scene& scene, Settings given);

/// Scene::load, for data that is already in memory.
Model addModel(Scene& scene, ModelData data);

}  // namespace sconce

#include "scene/access.hpp"

namespace sconce {
namespace {

Slots& slotsOf(SceneState& scene, HandleKind kind) {
  switch (kind) {
    case HandleKind::kInstance:
      return scene.instances;
    case HandleKind::kLight:
      return scene.lights;
    case HandleKind::kCamera:
      return scene.cameras;
    case HandleKind::kPlacement:
    case HandleKind::kAnimator:
      return scene.placements;
    case HandleKind::kModel:
      return scene.models;
    case HandleKind::kMesh:
      return scene.resources.meshes;
    case HandleKind::kTexture:
      return scene.resources.textures;
    case HandleKind::kMaterial:
      return scene.resources.materials;
    case HandleKind::kEffect:
      return scene.effects;
    case HandleKind::kFogVolume:
      return scene.fogVolumes;
    case HandleKind::kDecal:
      return scene.decals;
    case HandleKind::kEmitter:
      return scene.emitters;
    default:
      return scene.nodes;
  }
}

/// Fibonacci hashing, folded so that the low bits depend on the high ones too.
std::size_t mixHash(std::size_t hash, std::uint64_t value) {
  const std::uint64_t product = (hash ^ value) * 0x9E3779B97F4A7C15;
  return product ^ (product >> 32U);
}

[[noreturn]] void refuseHandle(const std::string& reason) { throw Error(ErrorCode::kStaleHandle, reason); }

}  // namespace

const std::shared_ptr<SceneState>& SceneAccess::stateOf(const Scene& scene) {
  if (!scene.state_) refuseHandle("the scene has been moved from");
  return scene.state_;
}

SceneState* SceneAccess::sceneOf(const Handle& handle) noexcept {
  SceneState* scene = handle.link_ ? handle.link_->state : nullptr;
  return scene && slotsOf(*scene, HandleKind{handle.kind_}).holds({handle.index_, handle.generation_}) ? scene
                                                                                                       : nullptr;
}

Target SceneAccess::resolve(const Handle& handle) {
  if (SceneState* scene = sceneOf(handle)) return {*scene, handle.index_};
  if (!handle.link_) refuseHandle("the handle is empty");
  static constexpr std::array kNames{
      "node",  "instance", "light",   "camera",   "placed model", "animator's placed model",
      "model", "mesh",     "texture", "material", "effect",       "fog volume",
      "decal", "emitter"};
  refuseHandle(std::string("the ") + kNames[handle.kind_] +
               (handle.link_->state ? " has been removed" : "'s scene is gone"));
}

Target SceneAccess::resolve(const Handle& handle, HandleKind kind) {
  const Target target = resolve(handle);
  if (HandleKind{handle.kind_} != kind) refuseHandle("the handle is of another kind of object");
  return target;
}

Target SceneAccess::resolveNode(const Spatial& spatial) {
  const auto [scene, index] = resolve(spatial);
  switch (HandleKind{spatial.kind_}) {
    case HandleKind::kInstance:
      return {scene, scene.instances[index].node};
    case HandleKind::kLight:
      return {scene, scene.lights[index].node};
    case HandleKind::kCamera:
      return {scene, scene.cameras[index].node};
    case HandleKind::kFogVolume:
      return {scene, scene.fogVolumes[index]};
    case HandleKind::kDecal:
      return {scene, scene.decals[index]};
    case HandleKind::kEmitter:
      return {scene, scene.emitters[index].node};
    case HandleKind::kPlacement:
      return {scene, scene.placements[index].root};
    default:
      return resolve(spatial, HandleKind::kNode);
  }
}

void SceneAccess::checkScene(const Target& target, const SceneState& scene) {
  if (&target.scene != &scene) refuseHandle("the handle is of another scene");
}

std::uint32_t SceneAccess::indexIn(const SceneState& scene, const Handle& handle, HandleKind kind) {
  const Target target = resolve(handle, kind);
  checkScene(target, scene);
  return target.index;
}

void SceneAccess::point(Handle& handle, const SceneState& scene, HandleKind kind, std::uint32_t index) {
  handle.link_ = scene.link;
  handle.index_ = index;
  handle.generation_ = slotsOf(const_cast<SceneState&>(scene), kind).generation(index);
  handle.kind_ = static_cast<std::uint8_t>(kind);
}

Playback SceneAccess::makePlayback(const SceneState& scene, std::uint32_t placement, std::uint64_t id) {
  Playback playback;
  point(playback.owner_, scene, HandleKind::kAnimator, placement);
  playback.id_ = id;
  return playback;
}

std::uint64_t Handle::userData() const {
  const auto [scene, index] = SceneAccess::resolve(*this);
  return slotsOf(scene, HandleKind{kind_}).userData(index);
}

void Handle::setUserData(std::uint64_t value) const {
  const auto [scene, index] = SceneAccess::resolve(*this);
  slotsOf(scene, HandleKind{kind_}).setUserData(index, value);
}

std::size_t Handle::hash() const noexcept {
  const std::size_t ofKind = mixHash(std::hash<const void*>()(link_.get()), kind_);
  return mixHash(ofKind, (std::uint64_t{generation_} << 32U) | index_);
}

std::size_t Playback::hash() const noexcept { return mixHash(owner_.hash(), id_); }

bool Handle::valid() const noexcept { return SceneAccess::sceneOf(*this) != nullptr; }
std::uint32_t Handle::index() const { return SceneAccess::resolve(*this).index; }

}  // namespace sconce

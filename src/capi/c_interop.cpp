#include <sconce/c_interop.hpp>

#include "capi/objects.hpp"
#include "scene/access.hpp"

namespace sconce {
namespace {

/// The handle in the class of its kind.
capi::Object objectOf(const SceneState& scene, const Handle& handle) {
  using enum HandleKind;
  const HandleKind kind = SceneAccess::kindOf(handle) == kAnimator ? kPlacement : SceneAccess::kindOf(handle);
  const auto as = [&]<class Kind>(const Kind&) { return SceneAccess::make<Kind>(scene, kind, handle.index()); };
  switch (kind) {
    case kNode:
      return as(Node());
    case kInstance:
      return as(Instance());
    case kLight:
      return as(Light());
    case kCamera:
      return as(Camera());
    case kPlacement:
    case kAnimator:
      return as(Placement());
    case kModel:
      return as(Model());
    case kMesh:
      return as(Mesh());
    case kTexture:
      return as(Texture());
    case kMaterial:
      return as(Material());
    case kEffect:
      return as(Effect());
    case kFogVolume:
      return as(FogVolume());
    case kDecal:
      return as(Decal());
    case kEmitter:
      return as(Emitter());
  }
  return {};
}

}  // namespace

sconce_scene* toC(Scene& scene) {
  SceneLink& link = *SceneAccess::stateOf(scene)->link;
  if (!link.cScene) link.cScene = std::make_shared<sconce_scene>(sconce_scene{link});
  return link.cScene.get();
}

Scene& fromC(sconce_scene* scene) { return capi::required(scene, "the scene")->scene(); }

sconce_handle toC(const Handle& handle) {
  const SceneState* scene = SceneAccess::sceneOf(handle);
  return scene ? toC(*scene->link->owner)->objects->numberOf(objectOf(*scene, handle)) : 0;
}

sconce_handle toC(const Playback& playback) {
  const SceneState* scene = SceneAccess::sceneOf(SceneAccess::ownerOf(playback));
  return scene ? toC(*scene->link->owner)->objects->numberOf(playback) : 0;
}

template <class Kind>
Kind fromC(sconce_scene* scene, sconce_handle object) {
  return capi::required(scene, "the scene")->objects->getOrEmpty<Kind>(object);
}

template Handle fromC<Handle>(sconce_scene*, sconce_handle);
template Spatial fromC<Spatial>(sconce_scene*, sconce_handle);
template Node fromC<Node>(sconce_scene*, sconce_handle);
template Instance fromC<Instance>(sconce_scene*, sconce_handle);
template Light fromC<Light>(sconce_scene*, sconce_handle);
template Camera fromC<Camera>(sconce_scene*, sconce_handle);
template Placement fromC<Placement>(sconce_scene*, sconce_handle);
template Model fromC<Model>(sconce_scene*, sconce_handle);
template Mesh fromC<Mesh>(sconce_scene*, sconce_handle);
template Material fromC<Material>(sconce_scene*, sconce_handle);
template Texture fromC<Texture>(sconce_scene*, sconce_handle);
template Effect fromC<Effect>(sconce_scene*, sconce_handle);
template Playback fromC<Playback>(sconce_scene*, sconce_handle);
template FogVolume fromC<FogVolume>(sconce_scene*, sconce_handle);
template Decal fromC<Decal>(sconce_scene*, sconce_handle);
template Emitter fromC<Emitter>(sconce_scene*, sconce_handle);

}  // namespace sconce

#pragma once

#include <sconce/sconce.h>

#include <sconce/export.hpp>
#include <sconce/scene.hpp>

// For a program whose C++ and C, or scripts that are bound through C, work on the same scene.
//
//     sconce_light_set_intensity(sconce::toC(scene), sconce::toC(lamp), 50);
//     sconce::fromC<sconce::Placement>(cScene, hit.placement).animator().play("Flinch");

namespace sconce {

/// The same pointer each time. It follows the scene through moves and goes with it; sconce_scene_destroy does nothing
/// to a scene that C did not create.
[[nodiscard]] SCONCE_API sconce_scene* toC(Scene& scene);
/// It lives as long as the pointer. Assigning another scene to it ends the pointer's life.
[[nodiscard]] SCONCE_API Scene& fromC(sconce_scene* scene);

/// The object's number in its scene, or 0 if the handle is stale. An animator gives that of its placed model.
[[nodiscard]] SCONCE_API sconce_handle toC(const Handle& handle);
[[nodiscard]] SCONCE_API sconce_handle toC(const Playback& playback);

/// `Kind` is Playback, or a handle class other than Animator. 0 gives an empty handle, and a number that is stale or of
/// another kind throws Error(kStaleHandle).
template <class Kind>
[[nodiscard]] SCONCE_API Kind fromC(sconce_scene* scene, sconce_handle object);

}  // namespace sconce

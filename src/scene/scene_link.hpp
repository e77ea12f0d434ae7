#pragma once

#include <memory>

struct sconce_scene;

namespace sconce {

class Scene;
class SceneState;

/// What handles share with their scene. It outlives the scene, so that they can tell when that is gone.
struct SceneLink {
  SceneState* state = nullptr;
  Scene* owner = nullptr;                ///< It follows the state when a Scene is moved.
  std::shared_ptr<sconce_scene> cScene;  ///< The C API's side of it, once that has been asked for.
};

}  // namespace sconce

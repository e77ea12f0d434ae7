#pragma once

#include <sconce/debug_drawer.hpp>
#include <sconce/settings.hpp>

#include "scene/scene_data.hpp"

namespace sconce {
class SceneState;
}

namespace sconce::render {

/// The built-in debug views that the CPU can draw from the scene, with a debug drawer.
class WorldViews {
 public:
  struct Eye {
    Mat4 world;
    Lens lens;
    float aspect = 1;
    Frustum frustum;
  };

  /// Call it in every frame, with the scene prepared for that eye.
  void draw(DebugView view, SceneState& scene, const Eye& eye, const DebugDrawer& drawer);

 private:
  std::optional<Eye> frozen_;
};

}  // namespace sconce::render

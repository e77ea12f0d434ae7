#pragma once

#include <map>

#include "animation/pose_math.hpp"
#include "assets/model_data.hpp"

namespace sconce {

class SceneState;

/// The lights, cameras, materials and visibilities that the clips on one placed model drive.
class AnimatedProperties {
 public:
  /// Writes what the placement's tracks give now. What none animates any more gets back the value that it had.
  void update(SceneState& scene, std::uint32_t placement);
  /// Restores every property to the value that it had.
  void release(SceneState& scene, std::uint32_t placement);

 private:
  struct Driven {
    Float4 rest{}, below{}, value{};
    float min = 0, max = 0;
    const void* layer = nullptr;  // The first track of the last layer that has touched it in this update.
  };

  std::map<Property, Driven> driven_;
};

}  // namespace sconce

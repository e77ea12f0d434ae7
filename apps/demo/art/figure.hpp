#pragma once

#include <string>

#include <sconce/scene.hpp>

#include "art/shape.hpp"

namespace demo {

/// A skinned, animated model.
struct Figure {
  struct Joint {
    std::string name;
    int parent = -1;
    Vec3 position;  ///< In the model's space, at rest.
  };
  /// Keys are evenly spaced over the clip, and measured from the rest pose.
  struct Track {
    int joint = 0;
    std::vector<Vec3> keys;  ///< Radians about X, then Y, then Z; or metres, if it moves.
    bool moves = false;
  };
  struct Clip {
    std::string name;
    float seconds = 1;
    std::vector<Track> tracks;
  };

  /// Adds a shape. Its vertices follow their joint, and near it the joint's parent too.
  void add(const Shape& shape, const Surface& surface) { parts.emplace_back(shape, surface); }
  Model load(Scene& scene) const;

  std::vector<Joint> joints;  ///< The root comes first.
  std::vector<Clip> clips;
  std::vector<std::pair<Shape, Surface>> parts;
};

}  // namespace demo

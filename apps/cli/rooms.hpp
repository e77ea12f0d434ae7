#pragma once

#include <sconce/level.hpp>
#include <sconce/renderer.hpp>

namespace sconce::cli {

/// The rooms and doors of several placed files, as one level. Its doors stay shut and unlocked.
class Rooms {
 public:
  /// A mark that makes no sense throws.
  Rooms(Scene& scene, std::span<const Placement> placements, const LogCallback& log);
  /// A log that writes each line to standard error, after the label.
  static LogCallback warnOf(const std::string& label);

  [[nodiscard]] const Level& level() const { return level_; }
  /// Gives `lighting=fixed16` the lights of the room that the camera is in, or in a doorway was last in.
  void supplyFixedLights(Renderer& renderer, const Camera& camera);

 private:
  [[nodiscard]] bool inDoorway(Vec3 point) const;

  Scene& scene_;
  Level level_;
  std::optional<std::size_t> room_;
};

}  // namespace sconce::cli

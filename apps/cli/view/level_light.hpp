#pragma once

#include "light_file.hpp"

namespace sconce::cli {

/// All that the viewer can change of a light.
struct LightValues {
  Transform transform;
  Color color;
  float intensity = 0, range = 0, innerCone = 0, outerCone = 0, sourceRadius = 0;
  Flicker flicker;
  bool castsShadow = true;
  bool enabled = true;  ///< A deleted light is only put out, so that undoing finds the same handle.
  Vec2 size{1, 1};
  float fogScale = 1;

  static LightValues of(const Light& light);
  void applyTo(const Light& light) const;
  bool operator==(const LightValues&) const = default;
};

/// A light as it stood before any edit or clip, which takes its edits to world space and back.
struct LevelLight {
  Light light;
  std::string name;
  LightType type = LightType::kPoint;
  LightValues values;
  Mat4 parent;  ///< To world space.

  static LevelLight of(const Light& light);

  [[nodiscard]] LightSignature signature() const;
  /// Allows for the rounding of another export.
  [[nodiscard]] bool matches(const LightSignature& signature) const;
  [[nodiscard]] Vec3 worldPosition() const;

  [[nodiscard]] SavedLight toWorld(const LightValues& edited) const;
  [[nodiscard]] LightValues fromWorld(const SavedLight& saved) const;
};

}  // namespace sconce::cli

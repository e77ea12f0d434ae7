#pragma once

#include <functional>

#include <sconce/scene.hpp>

namespace sconce::cli {

/// All that the viewer can change of a light.
struct LightValues {
  Transform transform;
  Color color;
  float intensity = 0, range = 0, innerCone = 0, outerCone = 0, sourceRadius = 0;
  Flicker flicker;
  bool castsShadow = true;
  bool enabled = true;  ///< A deleted light is only put out, so that undoing finds the same handle.

  static LightValues of(const Light& light);
  void applyTo(const Light& light) const;
  bool operator==(const LightValues&) const = default;
};

/// The selection, the edits, and the way back from them.
class Editor {
 public:
  explicit Editor(Scene& scene) : scene_(scene) {}

  /// At most one of the two is valid.
  [[nodiscard]] const Light& light() const { return light_; }
  [[nodiscard]] const Instance& instance() const { return instance_; }
  void select(const Light& light, const Instance& instance = {});

  /// Edits are one step of undo until `endGesture`, so that a drag is undone as a whole.
  void edit(const Light& light, const LightValues& values);
  void edit(const Material& material, const Surface& surface);
  void endGesture() { inGesture_ = false; }
  /// Selects it too.
  void addLight(const LightDesc& desc);
  void deleteSelectedLight();
  /// False if there is nothing to undo.
  bool undo();

  /// Those that shine and differ from the file, or that the file lacks.
  [[nodiscard]] std::vector<Light> editedLights() const;
  /// After a reload, repeats each edit on the light that has the same name and that the file has left as it was.
  void carryOver();
  /// For another level.
  void forget();

 private:
  struct Edited {
    Light light;
    std::string name;
    std::optional<LightValues> inFile;
    LightValues values;
  };

  void apply(const Light& light, const LightValues& values);

  Scene& scene_;
  Light light_;
  Instance instance_;
  std::vector<Edited> edited_;
  std::vector<std::function<void()>> undo_;
  bool inGesture_ = false;
};

}  // namespace sconce::cli

#pragma once

#include <sconce/vulkan_interop.hpp>

#include "editor.hpp"

namespace sconce::cli {

/// The picture, as the mouse meets it. Points are in ImGui's units.
struct Screen {
  /// Nothing if it is behind the camera.
  [[nodiscard]] std::optional<glm::vec2> project(glm::vec3 place) const;
  [[nodiscard]] bool shows(glm::vec3 place) const;
  [[nodiscard]] Ray rayThrough(glm::vec2 point) const;

  Camera camera;
  Size picture;
  float pixelRatio = 1;
  glm::mat4 clipFromWorld = toGlm(sconce::clipFromWorld(camera, picture));
};

/// The handles that move, turn and size the selection.
class Gizmo {
 public:
  enum class Mode : std::uint8_t { kMove, kTurn, kSize };

  /// Draws it, and follows the mouse. Call it in every frame.
  void update(const Scene& scene, const Screen& screen, Editor& editor);
  /// From the press on a handle until the frame of its release.
  [[nodiscard]] bool holdsMouse() const { return held_.has_value() || released_; }
  [[nodiscard]] bool hovered() const { return hovered_; }
  /// Whether that press became a drag.
  [[nodiscard]] bool dragged() const { return holdsMouse() && dragged_; }

  Mode mode = Mode::kMove;

 private:
  static constexpr int kMiddle = 3;

  /// Where the handles stand.
  struct Frame {
    glm::vec3 pivot{0};
    glm::mat3 axes{1};
    float length = 0;  // Metres.
  };
  /// An object as it was at the press.
  struct Start {
    Named object;
    Json properties;
    Mat4 parent;
    glm::vec3 place;
  };

  [[nodiscard]] std::optional<Frame> frameOf(const Screen& screen, const Editor& editor) const;
  [[nodiscard]] std::vector<glm::vec2> outlineOf(int handle, const Frame& frame, const Screen& screen) const;
  [[nodiscard]] std::optional<int> handleAt(glm::vec2 mouse, const Frame& frame, const Screen& screen) const;
  void draw(const Frame& frame, const Screen& screen, std::optional<int> lit) const;

  /// Metres along the held axis that are nearest to the line of sight.
  [[nodiscard]] float along(int axis, const Screen& screen, glm::vec2 mouse) const;
  [[nodiscard]] std::vector<std::pair<Named, Json>> move(int handle, const Scene& scene, const Screen& screen,
                                                         const Editor& editor, glm::vec2 mouse) const;
  [[nodiscard]] std::vector<std::pair<Named, Json>> turn(int axis, const Screen& screen, glm::vec2 mouse) const;
  [[nodiscard]] std::vector<std::pair<Named, Json>> size(int handle, const Screen& screen, glm::vec2 mouse) const;

  std::optional<int> held_;  // An axis, or kMiddle.
  bool hovered_ = false, released_ = false, dragged_ = false;
  Frame start_;
  glm::vec2 pressedAt_{0};
  std::vector<Start> starts_;
};

}  // namespace sconce::cli

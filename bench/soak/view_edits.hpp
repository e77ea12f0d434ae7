#pragma once

#include <optional>

#include "scene_edits.hpp"

namespace sconce::soak {

/// Resizes and cuts the main view, changes the renderer's settings, and opens and closes a second view.
class ViewEdits {
 public:
  /// The settings that it starts with are those that `tidy` goes back to.
  ViewEdits(Scene& scene, Renderer& renderer, View& main, Dice& dice);

  /// One frame's edits. It also draws the second view, which sometimes goes into `screen`.
  void step(Vec3 eye, const Texture& screen);
  void tidy();

 private:
  void changeASetting();
  void drawSecondView(Vec3 eye, const Texture& screen);

  Renderer& renderer_;
  View& main_;
  Dice& dice_;
  Settings restingSettings_ = renderer_.settings();
  Size restingSize_ = main_.size();
  Camera secondCamera_;
  std::optional<View> second_;
};

}  // namespace sconce::soak

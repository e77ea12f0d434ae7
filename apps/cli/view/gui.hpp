#pragma once

#include <imgui.h>

#include <set>

#include "window.hpp"

namespace sconce::cli {

/// Dear ImGui, fed by a window and drawn through an Overlay.
class Gui {
 public:
  explicit Gui(Window& window);
  ~Gui();
  Gui(const Gui&) = delete;
  Gui& operator=(const Gui&) = delete;

  void beginFrame(const Events& events);
  const Overlay& endFrame();

 private:
  void fitToDisplay();

  Window& window_;
  float scale_ = 0;
  std::shared_ptr<const Image> font_;
  std::set<int> keysDown_;
  std::vector<OverlayVertex> vertices_;
  std::vector<uint32_t> indices_;
  Overlay overlay_;
};

}  // namespace sconce::cli

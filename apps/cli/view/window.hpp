#pragma once

#include <sconce/vulkan_interop.hpp>

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#include "input_queue.hpp"

namespace sconce::cli {

class Window {
 public:
  /// Shrinks the size to fit the screen. Throws if there is no display.
  explicit Window(Size size);
  ~Window();
  Window(const Window&) = delete;
  Window& operator=(const Window&) = delete;

  [[nodiscard]] GLFWwindow* handle() const { return handle_; }
  [[nodiscard]] static std::vector<std::string> instanceExtensions();
  [[nodiscard]] VkSurfaceKHR createSurface(VkInstance instance) const;
  [[nodiscard]] const HostWindow& forRenderer() const { return forRenderer_; }

  /// While the window is minimised it waits a little, and keeps what happens for later.
  Events poll();
  /// True once for each time that the user closes it.
  bool takeCloseRequest();
  /// In pixels; 0 x 0 while it is minimised.
  [[nodiscard]] Size size() const;
  /// Pixels to a unit of the window system's coordinates.
  [[nodiscard]] float pixelRatio() const;
  /// How much larger than usual the display wants things drawn.
  [[nodiscard]] float contentScale() const;

  void toggleFullScreen();

 private:
  GLFWwindow* handle_ = nullptr;
  HostWindow forRenderer_{[this](VkInstance instance) { return createSurface(instance); }};
  InputQueue input_;
  struct {
    int x = 0, y = 0, width = 0, height = 0;
  } windowed_;
};

}  // namespace sconce::cli

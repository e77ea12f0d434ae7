#pragma once

#include <bitset>

#include <sconce/vulkan_interop.hpp>

// After Vulkan's header, so that GLFW declares its Vulkan functions.
#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

namespace demo {

/// A GLFW window, and what its keys and mouse have done since the last poll.
class Window {
 public:
  explicit Window(sconce::Size size);
  ~Window();
  Window(const Window&) = delete;
  Window& operator=(const Window&) = delete;

  [[nodiscard]] static std::vector<std::string> instanceExtensions();
  [[nodiscard]] VkSurfaceKHR makeSurface(VkInstance instance) const;

  /// False once the window has been asked to close.
  bool poll();
  /// Hides the pointer and follows its motion, or lets it go.
  void capturePointer(bool captured);

  [[nodiscard]] sconce::Size size() const;
  [[nodiscard]] bool lostFocus() const { return lostFocus_; }
  [[nodiscard]] bool pressed(int key) const { return pressed_[key]; }
  /// A tap that was shorter than a frame counts too.
  [[nodiscard]] bool held(int key) const { return pressed(key) || glfwGetKey(window_, key) == GLFW_PRESS; }
  [[nodiscard]] bool buttonHeld() const { return glfwGetMouseButton(window_, GLFW_MOUSE_BUTTON_LEFT) == GLFW_PRESS; }
  [[nodiscard]] sconce::Vec2 pointerMotion() const { return motion_; }

 private:
  static Window& of(GLFWwindow* window) { return *static_cast<Window*>(glfwGetWindowUserPointer(window)); }

  GLFWwindow* window_ = nullptr;
  std::bitset<GLFW_KEY_LAST + 1> pressed_;
  bool captured_ = false, lostFocus_ = false;
  std::optional<std::array<double, 2>> pointer_;
  sconce::Vec2 motion_;
};

}  // namespace demo

#include "host/window.hpp"

#include <utility>

namespace demo {

Window::Window(sconce::Size size) {
  if (glfwInit() == GLFW_FALSE) throw std::runtime_error("there is no display; try --autoplay --no-window");
  glfwWindowHint(GLFW_CLIENT_API, GLFW_NO_API);
  window_ = glfwCreateWindow(size.width, size.height, "Sconce demo", nullptr, nullptr);
  if (window_ == nullptr) throw std::runtime_error("cannot open a window");
  glfwSetWindowUserPointer(window_, this);
  glfwSetInputMode(window_, GLFW_STICKY_MOUSE_BUTTONS, GLFW_TRUE);
  if (glfwRawMouseMotionSupported() == GLFW_TRUE) glfwSetInputMode(window_, GLFW_RAW_MOUSE_MOTION, GLFW_TRUE);
  glfwSetKeyCallback(window_, [](GLFWwindow* window, int key, int, int action, int) {
    if (key >= 0 && action == GLFW_PRESS) of(window).pressed_.set(key);
  });
  glfwSetWindowFocusCallback(window_, [](GLFWwindow* window, int focused) { of(window).lostFocus_ = focused == 0; });
}

Window::~Window() { glfwTerminate(); }

std::vector<std::string> Window::instanceExtensions() {
  std::uint32_t count = 0;
  const char** names = glfwGetRequiredInstanceExtensions(&count);
  return {names, names + count};
}

VkSurfaceKHR Window::makeSurface(VkInstance instance) const {
  VkSurfaceKHR surface = VK_NULL_HANDLE;
  if (glfwCreateWindowSurface(instance, window_, nullptr, &surface) != VK_SUCCESS)
    throw std::runtime_error("Vulkan cannot draw in this window");
  return surface;
}

bool Window::poll() {
  pressed_.reset();
  lostFocus_ = false;
  glfwPollEvents();
  std::array<double, 2> now{};
  glfwGetCursorPos(window_, now.data(), &now[1]);
  const std::array<double, 2> before = std::exchange(pointer_, now).value_or(now);
  motion_ = {static_cast<float>(now[0] - before[0]), static_cast<float>(now[1] - before[1])};
  return glfwWindowShouldClose(window_) == GLFW_FALSE;
}

void Window::capturePointer(bool captured) {
  if (std::exchange(captured_, captured) == captured) return;
  glfwSetInputMode(window_, GLFW_CURSOR, captured ? GLFW_CURSOR_DISABLED : GLFW_CURSOR_NORMAL);
  pointer_.reset();
}

sconce::Size Window::size() const {
  sconce::Size size;
  glfwGetFramebufferSize(window_, &size.width, &size.height);
  return size;
}

}  // namespace demo

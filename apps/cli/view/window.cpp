#include "window.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace sconce::cli {
namespace {

[[noreturn]] void failToOpen(const std::string& what) {
  const char* cause = nullptr;
  glfwGetError(&cause);
  const std::string message = what + (cause == nullptr ? "" : std::string(" (") + cause + ")");
  glfwTerminate();
  throw Error(ErrorCode::kNoDevice, message + "; 'sconce render' draws to a file with no window");
}

Window& ownerOf(GLFWwindow* handle) { return *static_cast<Window*>(glfwGetWindowUserPointer(handle)); }

}  // namespace

Window::Window(Size size) {
  if (glfwInit() == 0) failToOpen("there is no display");
  if (GLFWmonitor* monitor = glfwGetPrimaryMonitor()) {
    Size room;
    glfwGetMonitorWorkarea(monitor, nullptr, nullptr, &room.width, &room.height);
    if (room.width > 0) size = {std::min(size.width, room.width), std::min(size.height, room.height)};
  }
  glfwWindowHint(GLFW_CLIENT_API, GLFW_NO_API);
  handle_ = glfwCreateWindow(size.width, size.height, "Sconce", nullptr, nullptr);
  if (handle_ == nullptr) failToOpen("cannot open a window");

  glfwSetWindowUserPointer(handle_, this);
  glfwSetKeyCallback(handle_, [](GLFWwindow* window, int key, int, int action, int modifiers) {
    if (action == GLFW_PRESS && key != GLFW_KEY_UNKNOWN) ownerOf(window).events_.keys.push_back({key, modifiers});
  });
  glfwSetCursorPosCallback(handle_, [](GLFWwindow* window, double x, double y) {
    ownerOf(window).cursor_ = {static_cast<float>(x), static_cast<float>(y)};
  });
  glfwSetMouseButtonCallback(
      handle_, [](GLFWwindow* window, int button, int action, int) { ownerOf(window).onButton(button, action); });
  glfwSetDropCallback(handle_, [](GLFWwindow* window, int count, const char** paths) {
    ownerOf(window).events_.dropped.assign(paths, paths + count);
  });
}

Window::~Window() { glfwTerminate(); }

void Window::onButton(int button, int action) {
  constexpr float kLeastDrag = 4;
  if (button != GLFW_MOUSE_BUTTON_LEFT) return;
  if (action == GLFW_PRESS) {
    pressedAt_ = cursor_;
  } else if (std::hypot(cursor_.x - pressedAt_.x, cursor_.y - pressedAt_.y) < kLeastDrag) {
    events_.clicks.push_back({cursor_.x * pixelRatio(), cursor_.y * pixelRatio()});
  }
}

std::vector<std::string> Window::instanceExtensions() {
  uint32_t count = 0;
  const char** names = glfwGetRequiredInstanceExtensions(&count);
  return {names, names + count};
}

VkSurfaceKHR Window::createSurface(VkInstance instance) const {
  VkSurfaceKHR surface = VK_NULL_HANDLE;
  if (glfwCreateWindowSurface(instance, handle_, nullptr, &surface) == VK_SUCCESS) return surface;
  throw Error(ErrorCode::kNoDevice, "the Vulkan driver cannot draw to a window; 'sconce render' draws to a file");
}

Events Window::poll() {
  if (size() == Size{}) glfwWaitEventsTimeout(0.1);
  glfwPollEvents();
  return size() == Size{} ? Events{} : std::exchange(events_, {});
}

Size Window::size() const {
  Size pixels;
  glfwGetFramebufferSize(handle_, &pixels.width, &pixels.height);
  const bool minimised = glfwGetWindowAttrib(handle_, GLFW_ICONIFIED) != 0 || pixels.width == 0 || pixels.height == 0;
  return minimised ? Size{} : pixels;
}

float Window::pixelRatio() const {
  int pixels = 0, units = 0;
  glfwGetFramebufferSize(handle_, &pixels, nullptr);
  glfwGetWindowSize(handle_, &units, nullptr);
  return pixels > 0 && units > 0 ? static_cast<float>(pixels) / static_cast<float>(units) : 1;
}

float Window::contentScale() const {
  float scale = 1;
  glfwGetWindowContentScale(handle_, &scale, nullptr);
  return std::clamp(scale, 1.F, 8.F);
}

void Window::toggleFullScreen() {
  auto& [x, y, width, height] = windowed_;
  if (glfwGetWindowMonitor(handle_) != nullptr) return glfwSetWindowMonitor(handle_, nullptr, x, y, width, height, 0);
  glfwGetWindowPos(handle_, &x, &y);
  glfwGetWindowSize(handle_, &width, &height);
  int count = 0;
  GLFWmonitor** monitors = glfwGetMonitors(&count);
  GLFWmonitor* chosen = glfwGetPrimaryMonitor();
  for (GLFWmonitor* monitor : std::span(monitors, count)) {
    int left = 0, top = 0;
    glfwGetMonitorPos(monitor, &left, &top);
    const GLFWvidmode& mode = *glfwGetVideoMode(monitor);
    const int middleX = x + width / 2 - left, middleY = y + height / 2 - top;
    if (middleX >= 0 && middleY >= 0 && middleX < mode.width && middleY < mode.height) chosen = monitor;
  }
  if (chosen == nullptr) return;
  const GLFWvidmode& mode = *glfwGetVideoMode(chosen);
  glfwSetWindowMonitor(handle_, chosen, 0, 0, mode.width, mode.height, mode.refreshRate);
}

}  // namespace sconce::cli

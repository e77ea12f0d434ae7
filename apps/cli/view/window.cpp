#include "window.hpp"

#include <algorithm>

#include "platform/paths.hpp"

namespace sconce::cli {
namespace {

[[noreturn]] void failToOpen(const std::string& what) {
  const char* cause = nullptr;
  glfwGetError(&cause);
  const std::string message = what + (cause == nullptr ? "" : std::string(" (") + cause + ")");
  glfwTerminate();
  throw Error(ErrorCode::kNoDevice, message + "; 'sconce render' draws to a file with no window");
}

void enqueue(GLFWwindow* window, InputQueue::Input input) {
  static_cast<InputQueue*>(glfwGetWindowUserPointer(window))->push(std::move(input));
}

void listen(GLFWwindow* handle, InputQueue& queue) {
  glfwSetWindowUserPointer(handle, &queue);
  glfwSetKeyCallback(handle, [](GLFWwindow* window, int key, int, int action, int modifiers) {
    if (key == GLFW_KEY_UNKNOWN) return;
    if (action == GLFW_PRESS) enqueue(window, KeyPress{key, modifiers});
    if (action == GLFW_RELEASE) enqueue(window, InputQueue::KeyRelease{key});
  });
  glfwSetCharCallback(handle, [](GLFWwindow* window, unsigned code) { enqueue(window, InputQueue::Character{code}); });
  glfwSetScrollCallback(handle, [](GLFWwindow* window, double x, double y) {
    enqueue(window, InputQueue::Scroll{{static_cast<float>(x), static_cast<float>(y)}});
  });
  glfwSetCursorPosCallback(handle, [](GLFWwindow* window, double x, double y) {
    enqueue(window, InputQueue::Move{{static_cast<float>(x), static_cast<float>(y)}});
  });
  glfwSetMouseButtonCallback(handle, [](GLFWwindow* window, int button, int action, int) {
    enqueue(window, InputQueue::Button{static_cast<std::size_t>(button), action == GLFW_PRESS});
  });
  glfwSetDropCallback(handle, [](GLFWwindow* window, int count, const char** paths) {
    InputQueue::Drop files;
    for (int i = 0; i < count; ++i) files.push_back(platform::toPath(paths[i]));
    enqueue(window, std::move(files));
  });
}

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
  listen(handle_, input_);
}

Window::~Window() { glfwTerminate(); }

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
  return size() == Size{} ? Events{} : input_.nextFrame();
}

bool Window::takeCloseRequest() {
  const bool requested = glfwWindowShouldClose(handle_) != 0;
  glfwSetWindowShouldClose(handle_, GLFW_FALSE);
  return requested;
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

#pragma once

#ifndef GLFW_INCLUDE_NONE
#define GLFW_INCLUDE_NONE
#endif
#include <GLFW/glfw3.h>

#include <algorithm>

namespace sconce::platform {

/// The primary monitor's, in hertz, within the range of Presenter::setRefreshRate; 60 if it is not known. GLFW must be
/// initialised. This is inline because only the programs that open a window link GLFW.
inline float refreshRate() {
  GLFWmonitor* monitor = glfwGetPrimaryMonitor();
  const GLFWvidmode* mode = monitor == nullptr ? nullptr : glfwGetVideoMode(monitor);
  return mode != nullptr && mode->refreshRate >= 10 ? std::min(static_cast<float>(mode->refreshRate), 1000.F) : 60;
}

}  // namespace sconce::platform

#pragma once

#include <memory>

#include <vulkan/vulkan_core.h>

#include <sconce/renderer.hpp>

// The only header with Vulkan's types, and the only one that <sconce/sconce.hpp> leaves out.

namespace sconce {

/// The instance to make a window's surface with. It lives as long as the renderer, its views or its presenters.
[[nodiscard]] VkInstance vulkanInstance(const Renderer& renderer);

enum class PresentStatus {
  kPresented,
  kSkipped,  ///< The window has no area, is hidden or is just changing its size. Carry on with the next frame.
};

/// Shows a view's frames in the host's window.
///
///     sconce::Renderer renderer(scene, {.instanceExtensions = whatTheWindowNeeds});
///     sconce::Presenter presenter(renderer, makeSurface(sconce::vulkanInstance(renderer)));
///     view.draw(camera);
///     presenter.present(view, windowSize);
///
/// Use it on the renderer's thread, and destroy it before the window.
class Presenter {
 public:
  /// Owns the surface from now on, even if it throws.
  Presenter(Renderer& renderer, VkSurfaceKHR surface);
  ~Presenter();
  Presenter(Presenter&&) noexcept;
  Presenter& operator=(Presenter&&) noexcept;

  /// Stretches the view's last frame over the window, whose present size in pixels the host gives. It waits a tenth
  /// of a second at most for the window to take a frame. A lost surface throws Error(kDeviceFault).
  PresentStatus present(View& view, Size window);

  /// On at first. Off, frames do not wait for the display, where the driver allows that.
  void setVsync(bool vsync);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace sconce

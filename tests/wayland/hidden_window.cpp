// Presents with vsync to a window that is then minimised, whose frames the compositor never asks for again.
// It speaks Wayland itself, since SDL does not start under a compositor with no keyboard.
#include <xdg-shell.h>

#include <chrono>
#include <iostream>

#include <sconce/sconce.hpp>
#include <sconce/vulkan_interop.hpp>

// After Vulkan's own header.
#include <vulkan/vulkan_wayland.h>

namespace {

void expect(bool holds, const char* otherwise) {
  if (!holds) throw std::runtime_error(otherwise);
}

class Window {
 public:
  Window() {
    expect(display_ != nullptr, "there is no compositor");
    static const wl_registry_listener kGlobals{bind, [](void*, wl_registry*, uint32_t) {}};
    wl_registry_add_listener(wl_display_get_registry(display_), &kGlobals, this);
    poll();
    expect(compositor_ != nullptr && shell_ != nullptr, "the compositor has no windows");
    surface_ = wl_compositor_create_surface(compositor_);
    xdg_surface* role = xdg_wm_base_get_xdg_surface(shell_, surface_);
    static const xdg_surface_listener kConfigure{
        [](void*, xdg_surface* configured, uint32_t serial) { xdg_surface_ack_configure(configured, serial); }};
    xdg_surface_add_listener(role, &kConfigure, nullptr);
    window_ = xdg_surface_get_toplevel(role);
    wl_surface_commit(surface_);
    poll();
  }

  void poll() const { expect(wl_display_roundtrip(display_) >= 0, "the compositor has gone"); }
  void minimise() const { xdg_toplevel_set_minimized(window_); }

  VkSurfaceKHR makeSurface(VkInstance instance) const {
    const VkWaylandSurfaceCreateInfoKHR info{VK_STRUCTURE_TYPE_WAYLAND_SURFACE_CREATE_INFO_KHR, nullptr, 0, display_,
                                             surface_};
    VkSurfaceKHR surface = VK_NULL_HANDLE;
    expect(vkCreateWaylandSurfaceKHR(instance, &info, nullptr, &surface) == VK_SUCCESS, "there is no surface");
    return surface;
  }

 private:
  static void bind(void* self, wl_registry* registry, uint32_t name, const char* kind, uint32_t /*version*/) {
    Window& window = *static_cast<Window*>(self);
    if (std::string_view(kind) == wl_compositor_interface.name)
      window.compositor_ = static_cast<wl_compositor*>(wl_registry_bind(registry, name, &wl_compositor_interface, 4));
    if (std::string_view(kind) == xdg_wm_base_interface.name)
      window.shell_ = static_cast<xdg_wm_base*>(wl_registry_bind(registry, name, &xdg_wm_base_interface, 1));
  }

  wl_display* display_ = wl_display_connect(nullptr);
  wl_compositor* compositor_ = nullptr;
  xdg_wm_base* shell_ = nullptr;
  wl_surface* surface_ = nullptr;
  xdg_toplevel* window_ = nullptr;
};

void presentTo(const Window& window) {
  constexpr sconce::Size kSize{64, 48};
  int messages = 0;
  const auto log = [&](sconce::LogLevel, std::string_view line) {
    std::cerr << line << '\n';
    ++messages;
  };
  const sconce::HostWindow target{[&](VkInstance instance) { return window.makeSurface(instance); }};
  const sconce::Scene scene;
  sconce::Renderer renderer(scene, {.validate = true,
                                    .log = log,
                                    .instanceExtensions = {"VK_KHR_surface", "VK_KHR_wayland_surface"},
                                    .window = &target});
  sconce::Presenter presenter(renderer, window.makeSurface(sconce::vulkanInstance(renderer)));
  presenter.setRefreshRate(60);
  sconce::View view(renderer, kSize);
  const auto present = [&](int frames) {
    int shown = 0;
    while (frames-- > 0) {
      window.poll();
      view.draw(sconce::Overlay());
      if (presenter.present(view, kSize) == sconce::PresentStatus::kPresented) ++shown;
    }
    return shown;
  };
  expect(present(10) > 0, "no frame was shown");
  window.minimise();
  const auto start = std::chrono::steady_clock::now();
  const int shown = present(60);
  expect(std::chrono::steady_clock::now() - start >= std::chrono::milliseconds(14) * shown,
         "the hidden window's frames ran free");
  expect(messages == 0, "validation failed");
}

}  // namespace

int main() try {
  static const Window kWindow;
  presentTo(kWindow);
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}

// Presents with vsync to a window that is then minimised, whose frames the compositor never asks for again.
#include <SDL.h>
#include <SDL_vulkan.h>

#include <iostream>

#include <sconce/sconce.hpp>
#include <sconce/vulkan_interop.hpp>

namespace {

void expect(bool holds, const char* otherwise) {
  if (!holds) throw std::runtime_error(otherwise);
}

void presentTo(SDL_Window* window, sconce::Size size) {
  const sconce::HostWindow target{[&](VkInstance instance) {
    VkSurfaceKHR surface = VK_NULL_HANDLE;
    expect(SDL_Vulkan_CreateSurface(window, instance, &surface) == SDL_TRUE, "there is no surface");
    return surface;
  }};
  int messages = 0;
  const sconce::Scene scene;
  sconce::Renderer renderer(scene, {.validate = true,
                                    .log =
                                        [&](sconce::LogLevel, std::string_view line) {
                                          std::cerr << line << '\n';
                                          ++messages;
                                        },
                                    .instanceExtensions = {"VK_KHR_surface", "VK_KHR_wayland_surface"},
                                    .window = &target});
  sconce::Presenter presenter(renderer, target.makeSurface(sconce::vulkanInstance(renderer)));
  presenter.setRefreshRate(60);
  sconce::View view(renderer, size);
  const auto present = [&](int frames) {
    int shown = 0;
    while (frames-- > 0) {
      SDL_PumpEvents();
      view.draw(sconce::Overlay());
      if (presenter.present(view, size) == sconce::PresentStatus::kPresented) ++shown;
    }
    return shown;
  };
  expect(present(10) > 0, "no frame was shown");
  SDL_MinimizeWindow(window);
  const Uint64 start = SDL_GetTicks64();
  const int shown = present(60);
  expect(SDL_GetTicks64() - start >= 1000U * shown / 70, "the hidden window's frames ran free");
  expect(messages == 0, "validation failed");
}

}  // namespace

int main(int /*argc*/, char** /*argv*/) try {
  constexpr sconce::Size kSize{64, 48};
  SDL_Window* window = SDL_CreateWindow("Sconce", 0, 0, kSize.width, kSize.height, SDL_WINDOW_VULKAN);
  expect(window != nullptr, SDL_GetError());
  presentTo(window, kSize);
  SDL_DestroyWindow(window);
  SDL_Quit();
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}

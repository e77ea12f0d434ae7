// Shows a model in an SDL2 window:  sconce-example-sdl-window MODEL.glb [FRAMES]
#include <SDL.h>
#include <SDL_vulkan.h>

#include <array>
#include <iostream>

#include <sconce/sconce.hpp>
#include <sconce/vulkan_interop.hpp>

namespace {

bool closed() {
  for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
    if (event.type == SDL_QUIT) return true;
  }
  return false;
}

void show(SDL_Window* window, const char* file, long frames) {
  sconce::Scene scene;
  const sconce::Placement model = scene.load(file).place();
  const sconce::Camera camera = scene.addCamera(sconce::lookAt({0, 1.5F, 3}, {0, 0.9F, 0}));

  std::array<const char*, 16> names{};
  unsigned count = names.size();
  if (SDL_Vulkan_GetInstanceExtensions(window, &count, names.data()) != SDL_TRUE)
    throw std::runtime_error(SDL_GetError());
  const sconce::HostWindow target{[&](VkInstance instance) {
    VkSurfaceKHR surface = VK_NULL_HANDLE;
    if (SDL_Vulkan_CreateSurface(window, instance, &surface) != SDL_TRUE) throw std::runtime_error(SDL_GetError());
    return surface;
  }};
  sconce::Renderer renderer(scene, {.instanceExtensions = {names.begin(), names.begin() + count}, .window = &target});
  sconce::Presenter presenter(renderer, target.makeSurface(sconce::vulkanInstance(renderer)));
  sconce::View view(renderer, {1, 1});

  while (!closed() && frames-- != 0) {
    sconce::Size size;
    SDL_Vulkan_GetDrawableSize(window, &size.width, &size.height);
    if (size.width > 0 && size.height > 0) view.resize(size);
    model.setRotation(sconce::rotationAbout({0, 1, 0}, static_cast<float>(SDL_GetTicks()) / 2000));
    view.draw(camera);
    presenter.present(view, size);
  }
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc < 2) throw std::invalid_argument("give a model to show");
  SDL_Window* window = SDL_CreateWindow("Sconce", SDL_WINDOWPOS_UNDEFINED, SDL_WINDOWPOS_UNDEFINED, 640, 360,
                                        SDL_WINDOW_VULKAN | SDL_WINDOW_RESIZABLE);
  if (window == nullptr) throw std::runtime_error(SDL_GetError());
  show(window, argv[1], argc > 2 ? std::stol(argv[2]) : -1);
  SDL_DestroyWindow(window);
  SDL_Quit();
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}

// Shows a model in a GLFW window, with debug lines and a HUD:  sconce-example-window MODEL.glb [FRAMES]
#include <cmath>
#include <cstdio>

#include <sconce/sconce.hpp>
#include <sconce/vulkan_interop.hpp>

// After Vulkan's header, so that GLFW declares its Vulkan functions.
#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

namespace {

void show(GLFWwindow* window, const char* file, long frames) {
  sconce::Scene scene;
  const sconce::Box bounds = scene.load(file).place().bounds();
  const sconce::Vec3 middle = (bounds.min + bounds.max) * 0.5F, extent = bounds.max - bounds.min;
  const float distance = 1.5F * std::hypot(extent.x, extent.y, extent.z);
  const sconce::Camera camera = scene.addCamera();

  uint32_t count = 0;
  const char** extensions = glfwGetRequiredInstanceExtensions(&count);
  const sconce::HostWindow target{[&](VkInstance instance) {
    VkSurfaceKHR surface = VK_NULL_HANDLE;
    glfwCreateWindowSurface(instance, window, nullptr, &surface);
    return surface;
  }};
  sconce::Renderer renderer(scene, {.instanceExtensions = {extensions, extensions + count}, .window = &target});
  sconce::Presenter presenter(renderer, target.makeSurface(sconce::vulkanInstance(renderer)));
  sconce::View view(renderer, {1, 1});

  sconce::Overlay hud;
  hud.rectangle({{8, 8}, {264, 48}}, {0, 0, 0, 160});
  hud.text({16, 16}, "Hello from Sconce", {.size = 24});

  while (glfwWindowShouldClose(window) == 0 && frames-- != 0) {
    glfwPollEvents();
    sconce::Size size;
    glfwGetFramebufferSize(window, &size.width, &size.height);
    if (size.width == 0 || size.height == 0) {  // Minimised.
      glfwWaitEvents();
      continue;
    }
    const auto turn = static_cast<float>(glfwGetTime()) / 4;
    camera.setTransform(sconce::lookAt(middle + sconce::Vec3{std::sin(turn), 0.3F, std::cos(turn)} * distance, middle));
    view.debug().box(bounds, {255, 200, 0});
    view.debug().label({middle.x, bounds.max.y, middle.z}, file, {255, 255, 255}, {.onTop = true});
    view.resize(size);
    view.draw(camera, hud);
    presenter.present(view, size);
  }
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc < 2) throw std::runtime_error("usage: window MODEL.glb [FRAMES]");
  if (glfwInit() == 0) throw std::runtime_error("there is no display");
  glfwWindowHint(GLFW_CLIENT_API, GLFW_NO_API);
  GLFWwindow* window = glfwCreateWindow(960, 540, "Sconce", nullptr, nullptr);
  if (window == nullptr) throw std::runtime_error("cannot open a window");
  show(window, argv[1], argc > 2 ? std::stol(argv[2]) : -1);
  glfwTerminate();
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}

// An engine with its own Vulkan device has Sconce draw two views into its own image, takes the depth too, and draws
// on top:  sconce-example-host-device examples/robot.gltf split.png
#include <iostream>

#include <sconce/sconce.hpp>
#include <sconce/vulkan_interop.hpp>

#include "host_engine.hpp"

namespace {

constexpr sconce::Size kHalf{320, 360};

void drawSplitScreen(const HostEngine& engine, const char* model, const HostEngine::Image& color,
                     const HostEngine::Image& depth) {
  sconce::Scene scene;
  scene.load(model).place();
  scene.addLight({.transform = {.position = {-2, 3, 2}}, .intensity = 100});
  const sconce::HostDevice device = engine.forSconce();
  sconce::Renderer renderer(scene, {.hostDevice = &device});

  for (const int player : {0, 1}) {
    sconce::View view(renderer, kHalf);
    view.draw(scene.addCamera(sconce::lookAt({player == 0 ? -1.5F : 1.5F, 1.5F, 2}, {0, 0.9F, 0})));
    // The first view may discard what the images held; the second must keep the first's half.
    const VkImageLayout after = VK_IMAGE_LAYOUT_ATTACHMENT_OPTIMAL,
                        before = player == 0 ? VK_IMAGE_LAYOUT_UNDEFINED : after;
    sconce::copyToHost(view, {.color = {color.image, color.format, color.extent, before, after},
                              .depth = {depth.image, depth.format, depth.extent, before, after},
                              .offset = {player * kHalf.width, 0}});
  }
}

/// The engine's own pass, which could test against the depth with sconce::clipFromWorld. This one draws a divider.
void drawOnTop(VkCommandBuffer commands, const HostEngine::Image& color, const HostEngine::Image& depth) {
  const auto attachment = [](const HostEngine::Image& image) {
    return VkRenderingAttachmentInfo{VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO, nullptr, image.view,
                                     VK_IMAGE_LAYOUT_ATTACHMENT_OPTIMAL};
  };
  const VkRenderingAttachmentInfo colorInfo = attachment(color), depthInfo = attachment(depth);
  const VkRenderingInfo pass{
      VK_STRUCTURE_TYPE_RENDERING_INFO, nullptr, 0, {{}, color.extent}, 1, 0, 1, &colorInfo, &depthInfo};
  const VkClearAttachment white{VK_IMAGE_ASPECT_COLOR_BIT, 0, {{{1, 1, 1, 1}}}};
  const VkClearRect divider{{{kHalf.width - 1, 0}, {2, color.extent.height}}, 0, 1};
  vkCmdBeginRendering(commands, &pass);
  vkCmdClearAttachments(commands, 1, &white, 1, &divider);
  vkCmdEndRendering(commands);
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc != 3) throw std::invalid_argument("give a model to read and a .png to write");
  HostEngine engine;
  const VkExtent2D extent{2 * kHalf.width, kHalf.height};
  const HostEngine::Image color = engine.addImage(VK_FORMAT_R8G8B8A8_SRGB, extent);
  const HostEngine::Image depth = engine.addImage(VK_FORMAT_D32_SFLOAT, extent);
  drawSplitScreen(engine, argv[1], color, depth);
  engine.run([&](VkCommandBuffer commands) { drawOnTop(commands, color, depth); });
  sconce::saveImage(sconce::Image{{2 * kHalf.width, kHalf.height}, engine.read(color)}, argv[2]);
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}

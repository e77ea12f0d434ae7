#include "render/passes/post/host_hooks.hpp"

#include <utility>

#include "render/passes/post/keep_image.hpp"
#include "render/passes/post/post_types.h"

namespace sconce::render {
namespace {

LentImage lend(gpu::Commands& commands, const gpu::Image& image, VkImageLayout layout) {
  if (!image) return {};
  commands.prepare(image, layout);
  return {image.handle(), image.view(), image.desc().format, layout};
}

}  // namespace

const gpu::Image& HostHooks::run(const FrameContext& frame, const gpu::Bindings& scene, const GBuffer& gbuffer,
                                 const gpu::Image& radiance, const Exposure& exposure) {
  gpu::Commands& commands = frame.commands;
  const uvec2 size = frame.data.size;
  keepIf(keepsMotion, motion_, commands.device(), {VK_FORMAT_R32G32_SFLOAT, size.x, size.y}, "motion vectors");
  // TAA's result is its history too.
  keepIf(pass && frame.settings.antiAliasing == AntiAliasing::kTaa, copy_, commands.device(), radiance.desc(),
         "the host's radiance");
  if (motion_) {
    commands.pass("motion vectors");
    frame.dispatch("passes/post/write_motion.comp", frame.tiles(), {scene, gbuffer, {kBindingTarget, motion_}});
  }
  if (!pass) return radiance;

  commands.pass("host");
  if (copy_) commands.copy(radiance, copy_);
  const gpu::Image& edited = copy_ ? copy_ : radiance;
  const HostFrame lent{commands.handle(),
                       {size.x, size.y},
                       lend(commands, edited, VK_IMAGE_LAYOUT_GENERAL),
                       lend(commands, gbuffer.depth, VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL),
                       lend(commands, motion_, VK_IMAGE_LAYOUT_GENERAL),
                       exposure.buffer().handle(),
                       {frame.data.jitter.x, frame.data.jitter.y}};
  commands.fullBarrier();
  try {
    pass(lent);
  } catch (...) {
    thrown_ = std::current_exception();
  }
  commands.fullBarrier();
  return edited;
}

void HostHooks::rethrow() {
  if (thrown_) std::rethrow_exception(std::exchange(thrown_, nullptr));
}

}  // namespace sconce::render

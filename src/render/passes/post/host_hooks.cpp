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
  const uvec2 size = frame.data.pictureSize;
  keepIf(keepsMotion, motion_, commands.device(), {VK_FORMAT_R32G32_SFLOAT, size.x, size.y}, "motion vectors");
  // TAA's result is its history too.
  keepIf(pass && frame.settings.antiAliasing == AntiAliasing::kTaa, copy_, commands.device(), radiance.desc(),
         "the host's radiance");
  if (motion_) {
    commands.pass("motion vectors");
    frame.dispatch("passes/post/write_motion.comp", groupsOver(size), {scene, gbuffer, {kBindingTarget, motion_}});
  }
  if (!pass) return radiance;

  commands.pass("host");
  if (copy_) commands.copy(radiance, copy_);
  const gpu::Image& edited = copy_ ? copy_ : radiance;
  const gpu::Image& shownDepth = frame.scaled() ? depth(commands, frame.pipelines, gbuffer) : gbuffer.depth;
  const vec2 jitter = frame.data.jitter * vec2(size) / vec2(frame.data.size);
  const HostFrame lent{commands.handle(),
                       {size.x, size.y},
                       lend(commands, edited, VK_IMAGE_LAYOUT_GENERAL),
                       lend(commands, shownDepth, VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL),
                       lend(commands, motion_, VK_IMAGE_LAYOUT_GENERAL),
                       exposure.buffer().handle(),
                       {jitter.x, jitter.y}};
  commands.fullBarrier();
  try {
    pass(lent);
  } catch (...) {
    thrown_ = std::current_exception();
  }
  commands.fullBarrier();
  return edited;
}

const gpu::Image& HostHooks::depth(gpu::Commands& commands, Pipelines& pipelines, const GBuffer& gbuffer) {
  const gpu::ImageDesc& desc = gbuffer.attachment.desc();
  const StretchPush push{{gbuffer.extent.width, gbuffer.extent.height}, {desc.width, desc.height}};
  if (push.from == push.to) return gbuffer.depthAttachment(commands);
  keepIf(true, stretchedDepth_, commands.device(), desc, "the host's depth");
  const gpu::Buffer& texels = stretchedTexels_.reserve(commands, sizeof(float) * squareCount(push.to, 1));
  commands.dispatch(pipelines("passes/post/stretch_depth.comp"), groupsOver(push.to),
                    {{kBindingSource, gbuffer.depth}, {kBindingTarget, texels}}, push);
  commands.copy(texels, stretchedDepth_, {desc.width, desc.height});
  return stretchedDepth_;
}

void HostHooks::rethrow() {
  if (thrown_) std::rethrow_exception(std::exchange(thrown_, nullptr));
}

}  // namespace sconce::render

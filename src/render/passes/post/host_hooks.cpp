#include "render/passes/post/host_hooks.hpp"

#include <utility>

#include "render/common/fit_image.hpp"
#include "render/common/radiance_image.hpp"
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
                                 const gpu::Image& resolved, const Exposure& exposure, const gpu::Image& spare) {
  gpu::Commands& commands = frame.commands;
  const uvec2 size = frame.data.pictureSize;
  fitImageIf(keepsMotion, motion_, commands.device(), {VK_FORMAT_R32G32_SFLOAT, size.x, size.y}, "motion vectors");
  // They are kept while the host asks for them in each frame.
  if (!std::exchange(floatsAreCurrent_, false)) floats_ = {};
  if (motion_) {
    commands.pass("motion vectors");
    frame.dispatch("passes/post/write_motion.comp", groupsOver(size), {scene, gbuffer, {kBindingTarget, motion_}});
  }
  if (!pass) return resolved;

  commands.pass("host");
  const gpu::Image& edited = radiance(commands, frame.pipelines, resolved);
  const gpu::Image& shownDepth = frame.scaled() ? depth(commands, frame.pipelines, gbuffer, size) : gbuffer.depth;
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
  packRadiance(commands, frame.pipelines, edited, spare);
  return spare;
}

const gpu::Image& HostHooks::radiance(gpu::Commands& commands, Pipelines& pipelines, const gpu::Image& packed) {
  if (floatsAreCurrent_) return floats_;
  fitImage(floats_, commands.device(), floatRadianceDesc({packed.desc().width, packed.desc().height}),
           "the host's radiance");
  unpackRadiance(commands, pipelines, packed, floats_);
  floatsAreCurrent_ = true;
  return floats_;
}

const gpu::Image& HostHooks::depth(gpu::Commands& commands, Pipelines& pipelines, const GBuffer& gbuffer, uvec2 size) {
  const gpu::ImageDesc desc{kDepthFormat, size.x, size.y, gbuffer.attachment.desc().usage};
  const StretchPush push{{gbuffer.extent.width, gbuffer.extent.height}, {desc.width, desc.height}};
  if (push.from == push.to) return gbuffer.depthAttachment(commands);
  fitImage(stretchedDepth_, commands.device(), desc, "the host's depth");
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

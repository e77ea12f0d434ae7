#include "render/passes/post/post_chain.hpp"

#include <algorithm>

#include "render/common/fit_image.hpp"
#include "render/common/radiance_image.hpp"
#include "render/passes/post/look.hpp"

namespace sconce::render {

PostChain::PostChain(gpu::Device& device, uvec2 size)
    : bloom_(device, size),
      picture_(
          device,
          {VK_FORMAT_R8G8B8A8_UNORM, size.x, size.y, VK_IMAGE_USAGE_STORAGE_BIT | VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT},
          "the picture") {}

void PostChain::cover(const FrameContext& frame, const GBuffer& gbuffer, const TransparencySummary& summary) {
  const uvec2 size = frame.data.pictureSize;
  fitImageIf(frame.settings.transparentBackground, coverage_, frame.commands.device(), radianceDesc(size), "coverage");
  if (!coverage_) {
    coverageAntiAliaser_ = {};
    return;
  }
  frame.commands.pass("anti-aliasing");
  frame.dispatch("passes/post/cover.comp", frame.tiles(), {gbuffer, summary, {kBindingTarget, coverage_}},
                 CoverPush{summary.written});
}

const gpu::Image& PostChain::resolve(const FrameContext& frame, const gpu::Image& radiance, const Exposure& exposure,
                                     const gpu::Bindings& motion, bool summarised) {
  resolvedCoverage_ =
      coverage_ ? &coverageAntiAliaser_.run(frame, coverage_, exposure.buffer(), motion, summarised) : nullptr;
  return antiAliaser_.run(frame, radiance, exposure.buffer(), motion, summarised);
}

const gpu::Image& PostChain::addSparks(const FrameContext& frame, const gpu::Image& resolved, const SparkLight& sparks,
                                       const Exposure& exposure, const gpu::Image& target) {
  frame.commands.pass("sparks");
  frame.dispatch("passes/post/add_sparks.comp", groupsOver(target),
                 {{kBindingSource, resolved},
                  {kBindingTarget, target},
                  {kBindingExposure, exposure.buffer()},
                  {kBindingSparkSums, sparks.sums}},
                 AddSparksPush{sparks.nitsPerStep});
  return target;
}

void PostChain::finish(const FrameContext& frame, const gpu::Image& resolved, const Exposure& exposure,
                       ColorTable& colorTable) {
  gpu::Commands& commands = frame.commands;
  const gpu::Image& bloom = bloom_.run(frame, resolved, exposure.buffer());
  commands.pass("tone mapping");
  Look look = lookOf(frame.settings);
  look.transparent = resolvedCoverage_ != nullptr ? 1 : 0;
  const float scale = static_cast<float>(frame.data.size.y) / static_cast<float>(frame.data.pictureSize.y);
  look.sharpness = frame.settings.sharpness * std::min(4 * (1 - scale), 2.F);
  const gpu::Image& table = colorTable.imageFor(commands, look);
  Shader shader("passes/post/finish.comp");
  if (frame.profile().exactPermutations && !grades(look) && look.sharpness == 0) shader.constants = {VK_TRUE};
  frame.dispatch(shader, groupsOver(picture_),
                 {{kBindingSource, resolved},
                  {kBindingCoverage, resolvedCoverage_ != nullptr ? *resolvedCoverage_ : resolved},
                  {kBindingTarget, picture_},
                  {kBindingExposure, exposure.buffer()},
                  {kBindingBloom, bloom, commands.device().linearSampler()},
                  {kBindingColorTable, table},
                  {kBindingLook, commands.stage(std::span<const Look>(&look, 1))}});
}

}  // namespace sconce::render

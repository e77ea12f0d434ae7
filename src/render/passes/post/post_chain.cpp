#include "render/passes/post/post_chain.hpp"

#include "render/passes/post/look.hpp"

namespace sconce::render {

PostChain::PostChain(gpu::Device& device, uvec2 size)
    : exposure_(device, sizeof(ExposureData), "exposure"),
      bloom_(device, size),
      picture_(
          device,
          {VK_FORMAT_R8G8B8A8_UNORM, size.x, size.y, VK_IMAGE_USAGE_STORAGE_BIT | VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT},
          "the picture") {}

const gpu::Image& PostChain::run(const FrameContext& frame, const gpu::Image& radiance, const gpu::Bindings& motion,
                                 ColorTable& colorTable, bool headlit) {
  meter(frame, radiance, headlit);
  const gpu::Image& antiAliased = antiAliaser_.run(frame, radiance, exposure_, motion);
  finish(frame, antiAliased, bloom_.run(frame, antiAliased, exposure_), colorTable);
  return antiAliased;
}

void PostChain::meter(const FrameContext& frame, const gpu::Image& radiance, bool headlit) {
  const Settings& settings = frame.settings;
  frame.commands.pass("metering");
  frame.dispatch("passes/post/meter.comp", gpu::Groups{}, {{kBindingSource, radiance}, {kBindingExposure, exposure_}},
                 MeterPush{.least = settings.exposure.value_or(settings.exposureMin),
                           .most = settings.exposure.value_or(settings.exposureMax),
                           .rise = settings.exposureSpeedUp * frame.seconds,
                           .fall = settings.exposureSpeedDown * frame.seconds,
                           .compensation = settings.exposureCompensation,
                           .historyValid = frame.historyValid,
                           .headlit = headlit});
}

void PostChain::finish(const FrameContext& frame, const gpu::Image& radiance, const gpu::Image& bloom,
                       ColorTable& colorTable) {
  gpu::Commands& commands = frame.commands;
  commands.pass("tone mapping");
  Look look = lookOf(frame.settings);
  const gpu::Image& table = colorTable.imageFor(commands, look);
  Shader shader("passes/post/finish.comp");
  if (frame.profile().exactPermutations && !grades(look)) shader.constants = {VK_TRUE};
  frame.dispatch(shader, groupsOver(picture_),
                 {{kBindingSource, radiance},
                  {kBindingTarget, picture_},
                  {kBindingExposure, exposure_},
                  {kBindingBloom, bloom, commands.device().linearSampler()},
                  {kBindingColorTable, table},
                  {kBindingLook, commands.stage(std::span<const Look>(&look, 1))}});
}

}  // namespace sconce::render

#include "render/passes/post/post_chain.hpp"

#include "render/passes/post/look.hpp"

namespace sconce::render {

PostChain::PostChain(gpu::Device& device, uvec2 size)
    : exposure_(device, sizeof(ExposureData), "exposure"),
      bloom_(device, size),
      picture_(device, {VK_FORMAT_R8G8B8A8_UNORM, size.x, size.y,
                        VK_IMAGE_USAGE_STORAGE_BIT | VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT}) {}

void PostChain::run(const PostContext& post, const gpu::Image& radiance) {
  meter(post, radiance);
  antiAliaser_.run(post, radiance);
  if (post.settings.bloom > 0) bloom_.run(post, antiAliased(radiance));
  finish(post, antiAliased(radiance));
}

void PostChain::meter(const PostContext& post, const gpu::Image& radiance) {
  const Settings& settings = post.settings;
  post.commands.pass("metering");
  post.commands.bind(kSlotLocal0, radiance);
  post.commands.bind(kSlotExposure, exposure_);
  post.commands.dispatch(post.pipelines("passes/post/meter.comp"), {},
                         MeterPush{.least = settings.exposure.value_or(settings.exposureMin),
                                   .most = settings.exposure.value_or(settings.exposureMax),
                                   .rise = settings.exposureSpeedUp * post.seconds,
                                   .fall = settings.exposureSpeedDown * post.seconds,
                                   .compensation = settings.exposureCompensation,
                                   .historyValid = post.historyValid,
                                   .headlit = post.headlit});
}

void PostChain::finish(const PostContext& post, const gpu::Image& radiance) {
  gpu::Commands& commands = post.commands;
  commands.pass("tone mapping");
  Look look = lookOf(post.settings);
  commands.bind(kSlotLocal0, radiance);
  commands.bind(kSlotLocal1, picture_);
  commands.bind(kSlotLocal2, bloom_.scattered(), commands.device().linearSampler());
  post.colorTable.bind(commands, kSlotLocal3, look);
  commands.bind(kSlotLocal4, commands.stage(std::span<const Look>(&look, 1)));
  const bool lean = commands.device().isSoftware() && !grades(look);
  commands.dispatch(lean ? post.pipelines("passes/post/finish.comp", {1}) : post.pipelines("passes/post/finish.comp"),
                    groupsOver(picture_));
}

}  // namespace sconce::render

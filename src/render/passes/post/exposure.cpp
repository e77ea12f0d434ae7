#include "render/passes/post/exposure.hpp"

#include <utility>

#include "render/passes/post/post_types.h"

namespace sconce::render {

Exposure::Exposure(gpu::Device& device) : buffer_(device, sizeof(ExposureData), "exposure") {}

void Exposure::meter(const FrameContext& frame, const gpu::Image& radiance, bool headlit) {
  const Settings& settings = frame.settings;
  frame.commands.pass("metering");
  frame.dispatch("passes/post/meter.comp", gpu::Groups{}, {{kBindingSource, radiance}, {kBindingExposure, buffer_}},
                 MeterPush{.size = frame.data.size,
                           .minEv100 = settings.exposure.value_or(settings.exposureMin),
                           .maxEv100 = settings.exposure.value_or(settings.exposureMax),
                           .rise = settings.exposureSpeedUp * frame.seconds,
                           .fall = settings.exposureSpeedDown * frame.seconds,
                           .compensation = settings.exposureCompensation,
                           .historyValid = std::exchange(adapting_, true),
                           .headlit = headlit});
}

}  // namespace sconce::render

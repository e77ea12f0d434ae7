#pragma once

#include <sconce/particles.hpp>

namespace sconce {

inline constexpr float kSmallestPresetScale = 0.01F, kLargestPresetScale = 1000;

/// `emitterPreset`, for arguments that have been checked.
EmitterDesc scaledPreset(EmitterPreset preset, float scale);

}  // namespace sconce

#pragma once

#include <sconce/particles.hpp>

namespace sconce {

inline constexpr float kMinPresetScale = 0.01F, kMaxPresetScale = 1000;

/// `emitterPreset`, for arguments that have been checked.
EmitterDesc scaledPreset(EmitterPreset preset, float scale);

}  // namespace sconce

#pragma once

#include <filesystem>

#include <sconce/load_options.hpp>
#include <sconce/settings.hpp>

#include "render/common/pending_image.hpp"
#include "render/shading/panorama_sun.hpp"

namespace sconce::render {

/// All that ambient_light.glsl reads.
struct AmbientLight {
  const gpu::Buffer& data;  ///< An AmbientData.
  const gpu::Image &sky, &prefiltered, &dfg;
  VkSampler aroundSampler, linearSampler;

  void bindTo(gpu::Bindings& bindings) const;
};

/// By which the background is brighter than the light that it gives.
inline float skyScale(const Settings& settings) {
  return settings.sky && !settings.transparentBackground ? settings.skyIntensity : 0;
}

/// Whether light bounces, in place of ambient light.
inline bool usesGi(const Settings& settings) {
  return settings.gi == Gi::kAuto ? !settings.ambient : settings.gi != Gi::kOff;
}

/// The sky, the prefiltered environment and the DFG table.
class Environment {
 public:
  /// Reads and filters an equirectangular image. With an empty path the environment is black. `partsSun` takes
  /// any sun out of it, to be a light.
  Environment(gpu::Device& device, const std::filesystem::path& path, bool partsSun = false,
              const ReadCallback& read = {});

  AmbientLight with(gpu::Commands& commands, const gpu::Buffer& data);

  /// The value in the file that a texel of 1 stands for.
  [[nodiscard]] float unit() const { return unit_; }

  /// Turned and scaled as the settings say.
  [[nodiscard]] std::optional<PanoramaSun> sun(const Settings& settings) const;

 private:
  std::optional<PanoramaSun> sun_;
  PendingImage sky_, prefiltered_, dfg_;
  float unit_ = 0;
};

}  // namespace sconce::render

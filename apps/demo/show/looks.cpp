#include "show/looks.hpp"

#include "show/door_beams.hpp"

namespace demo {

Settings dungeonLook() {
  Settings settings;
  // Metering would lift the shade to grey.
  settings.exposure = -0.5F;
  settings.toneMapper = ToneMapper::kAces;
  settings.whiteBalance = 6000;
  settings.bloom = 0.08F;
  settings.vignette = 0.3F;
  settings.fogDensity = kHazeDensity;
  return settings;
}

Settings completeLook(Scene& scene, const LevelFile& file) {
  Settings settings = file.model.settings();
  if (file.placement.lights().empty() && settings.environment.empty() && !settings.ambient) settings.ambient = 0.2F;
  if (settings.fogDensity > 0 || !scene.fogVolumes().empty()) return settings;
  // Volumes leave the sky clear, which the settings' even fog would hide.
  for (const RoomDesc& room : file.plan.level.rooms) {
    for (const auto& [min, max] : room.volumes)
      scene.addFogVolume({.density = kHazeDensity, .softness = 0.05F}, {mix(min, max, 0.5F), {}, (max - min) * 0.55F});
  }
  return settings;
}

}  // namespace demo

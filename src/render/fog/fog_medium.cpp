#include "render/fog/fog_medium.hpp"

#include <algorithm>
#include <cmath>

#include <glm/matrix.hpp>

#include "core/convert.hpp"

namespace sconce::render {
namespace {

GpuFogVolume describe(const FogRecord& volume, const vec3& eye, double time) {
  const Fog& fog = volume.fog;
  const glm::mat3 inverse = glm::inverse(glm::mat3(volume.world));
  const glm::dvec3 noise = (glm::dvec3(eye) - glm::dvec3(toGlm(fog.drift)) * time) / double{fog.noiseSize};
  return {glm::transpose(Affine(inverse[0], inverse[1], inverse[2], inverse * (eye - volume.world[3]))),
          toGlm(fog.albedo),
          fog.density,
          glm::mod(noise, double{kFogNoisePeriod}),
          1 / std::max(fog.noiseSize, 1e-3F),
          fog.softness,
          fog.noise,
          fog.shape == FogShape::kSphere};
}

}  // namespace

float FogGrid::gatherVolumes(const FrameContext& frame, const SceneData& scene) {
  const vec3& eye = frame.data.eye;
  inView_.clear();
  for (const FogRecord& volume : scene.fogVolumes) {
    const Aabb bounds = boundsOfBox(volume.world);
    if (volume.shown && volume.fog.density > 0 && std::isnormal(glm::determinant(glm::mat3(volume.world))) &&
        frame.frustum.touches(bounds))
      inView_.emplace_back(glm::distance(eye, glm::clamp(eye, bounds.min, bounds.max)), &volume);
  }
  if (inView_.size() > kMaxFogVolumes) {
    std::ranges::nth_element(inView_, inView_.begin() + kMaxFogVolumes);
    frame.statistics.fogVolumesDropped = static_cast<uint32_t>(inView_.size() - kMaxFogVolumes);
    inView_.resize(kMaxFogVolumes);
  }
  volumes_.clear();
  float farthest = 0;
  for (const auto& [distance, volume] : inView_) {
    volumes_.push_back(describe(*volume, eye, scene.time));
    farthest = std::max(farthest, distance + 2 * glm::length(boundsOfBox(volume->world).halfSize()));
  }
  return farthest;
}

std::optional<FogMedium> FogGrid::update(const FrameContext& frame, const SceneData& scene) {
  // Within this the slices stay where they are, whichever volumes come into view.
  constexpr float kMinMetres = 100;
  const Settings& settings = frame.settings;
  const float metres = std::clamp(gatherVolumes(frame, scene), kMinMetres, kSkyMetres);
  if (settings.fogDensity == 0 && volumes_.empty()) return std::nullopt;

  gpu::Commands& commands = frame.commands;
  commands.pass("fog");
  const uint32_t side = std::clamp(frame.data.pictureSize.y / 90, 2U, 32U);
  const uvec2 columns = volumes_.empty() ? uvec2(1) : (frame.data.pictureSize + side - 1U) / side;
  if (!grid_ || grid_.desc().width < columns.x || grid_.desc().height < columns.y) {
    grid_ = {commands.device(),
             {.format = VK_FORMAT_R32G32B32A32_SFLOAT, .width = columns.x, .height = columns.y, .depth = kFogSlices},
             "fog volumes"};
  }
  const FogData data{toGlm(settings.fogAlbedo),   settings.fogDensity,
                     settings.fogFalloff,         frame.data.eye.y - settings.fogHeight,
                     settings.fogAnisotropy,      static_cast<uint32_t>(volumes_.size()),
                     1.F / vec2(frame.data.size), (kFogSlices - 1) / std::log2(1 + metres / kFogKnee)};
  const FogMedium medium{commands.stage(std::span(&data, 1)), grid_, commands.device().linearSampler(),
                         VkBool32{!volumes_.empty() || !frame.profile().exactPermutations}, !volumes_.empty()};
  if (medium.hasVolumes) {
    frame.dispatch("fog/sum_volumes.comp", gpu::Groups{columns.x, columns.y},
                   {{kBindingFog, medium.data},
                    {kBindingFogGrid, grid_},
                    {kBindingFogVolumes, commands.stage<GpuFogVolume>(volumes_)}});
  }
  return medium;
}

}  // namespace sconce::render

#include "render/passes/ambient/ambient_pass.hpp"

#include <cmath>
#include <numbers>

#include <glm/trigonometric.hpp>

#include "render/passes/ambient/ambient_pass_types.h"

namespace sconce::render {
namespace {

// Slow enough that flicker and a turning head do not make the ambient light pulse.
constexpr float kSettlingSeconds = 0.8F;

gpu::ImageDesc occlusionDesc(uvec2 size) { return {VK_FORMAT_R32G32_UINT, (size.x + 1) / 2, (size.y + 1) / 2}; }

Shader addShader(uint32_t features, bool mayHaveEnvironment) {
  return {"passes/ambient/add_ambient.comp", {features & kFeatureLayers, VkBool32{mayHaveEnvironment}}};
}

bool isAutomatic(const Settings& settings) { return !settings.ambient && settings.environment.empty(); }

AmbientData givenLight(const Settings& settings, const Environment& environment) {
  const float angle = glm::radians(settings.environmentRotation);
  const PanoramaSun sun = environment.sun(settings).value_or(PanoramaSun{vec3(0), vec3(0), 1});
  return {.studio = vec3(0),
          .constant = settings.ambient.value_or(0),
          .turn = {std::cos(angle), std::sin(angle)},
          .environment = std::min(environment.unit() * settings.environmentIntensity, 1e25F),
          .towardsSun = sun.towards,
          .sunRadius = sun.radius,
          .sunRadiance = sun.lux / (std::numbers::pi_v<float> * sun.radius * sun.radius)};
}

}  // namespace

AmbientPass::AmbientPass(gpu::Device& device, uvec2 size)
    : data_(device, sizeof(AmbientData), "ambient light"),
      noisyOcclusion_(device, occlusionDesc(size), "noisy ambient occlusion"),
      occlusion_(device, occlusionDesc(size), "ambient occlusion") {}

Shader AmbientPass::generalShader(uint32_t features) { return addShader(features, true); }

AmbientLight AmbientPass::choose(const FrameContext& frame, const GpuScene& scene, const ViewLights& lights,
                                 Environment& environment) {
  gpu::Commands& commands = frame.commands;
  given_ = givenLight(frame.settings, environment);
  const AmbientLight light = environment.with(commands, data_);
  if (!isAutomatic(frame.settings)) {
    commands.copy(commands.stage<AmbientData>(std::span(&given_, 1)), data_);
  } else if (usesGi(frame.settings)) {
    commands.pass("ambient light");
    frame.dispatch("passes/ambient/choose_sky.comp", gpu::Groups{}, {lights, light},
                   SurveyPush{1, scene.source.lightCount == 0});
  }
  return light;
}

void AmbientPass::add(const FrameContext& frame, const GpuScene& scene, const GBuffer& gbuffer,
                      const ViewLights& lights, const AmbientLight& light, const gpu::Image& radiance) {
  const Settings& settings = frame.settings;
  const bool automatic = isAutomatic(settings), flat = !usesGi(settings);
  const bool surveyedBefore = std::exchange(surveyed_, automatic && flat) && frame.historyValid;
  if (!flat || !(automatic || given_.constant > 0 || given_.environment > 0)) return;

  const gpu::Bindings bindings{scene,
                               gbuffer,
                               lights,
                               light,
                               {kBindingRadiance, radiance},
                               {kBindingNoisyOcclusion, noisyOcclusion_},
                               {kBindingOcclusion, occlusion_}};
  if (settings.ambientOcclusion) {
    frame.commands.pass("ambient occlusion");
    frame.dispatch("passes/ambient/find_occlusion.comp", groupsOver((frame.data.size + 1U) / 2U), bindings,
                   OcclusionPush{settings.ambientOcclusionRadius});
    frame.dispatch("passes/ambient/blur_occlusion.comp", groupsOver((frame.data.size + 1U) / 2U), bindings);
  }
  frame.commands.pass("ambient light");
  if (automatic) {
    frame.dispatch(
        "passes/ambient/survey.comp", gpu::Groups{}, bindings,
        SurveyPush{surveyedBefore ? -std::expm1(-frame.seconds / kSettlingSeconds) : 1, scene.source.lightCount == 0});
  }
  frame.dispatch(frame.profile().exactPermutations ? addShader(frame.features, given_.environment > 0)
                                                   : generalShader(frame.features),
                 frame.tiles(), bindings, AddAmbientPush{settings.ambientOcclusion, skyScale(settings)});
}

}  // namespace sconce::render

#include "render/passes/ambient/ambient_pass.hpp"

#include <cmath>

#include <glm/trigonometric.hpp>

#include "render/lights/light_types.h"
#include "render/shading/ambient_types.h"

namespace sconce::render {
namespace {

constexpr float kSettlingSeconds = 0.8F;  // Slow enough that flicker and a turning head do not pump the shade.

gpu::ImageDesc occlusionDesc(uvec2 size) { return {VK_FORMAT_R32G32_UINT, (size.x + 1) / 2, (size.y + 1) / 2}; }

const gpu::Pipeline& addPipeline(Pipelines& pipelines, uint32_t features, bool mayHaveEnvironment) {
  return pipelines("passes/ambient/add_ambient.comp", {features & kFeatureCoats, VkBool32{mayHaveEnvironment}});
}

AmbientData givenLight(const Settings& settings, const Environment& environment) {
  const float angle = glm::radians(settings.environmentRotation);
  return {.studio = vec3(0),
          .constant = settings.ambient.value_or(0),
          .turn = {std::cos(angle), std::sin(angle)},
          .environment = std::min(environment.unit() * settings.environmentIntensity, 1e25F)};
}

}  // namespace

AmbientPass::AmbientPass(gpu::Device& device, uvec2 size)
    : data_(device, sizeof(AmbientData), "ambient light"),
      noisyOcclusion_(device, occlusionDesc(size)),
      occlusion_(device, occlusionDesc(size)) {}

void AmbientPass::prepare(Pipelines& pipelines) { addPipeline(pipelines, kFeatureCoats, true); }

void AmbientPass::run(const FrameContext& frame, Environment& environment) {
  gpu::Commands& commands = frame.commands;
  const Settings& settings = frame.settings;
  const bool automatic = !settings.ambient && settings.environment.empty();
  const AmbientData given = givenLight(settings, environment);
  const bool shines = automatic || given.constant > 0 || given.environment > 0;

  if (shines && settings.ambientOcclusion) commands.pass("ambient occlusion");
  environment.bind(commands);
  commands.bind(kSlotAmbient, data_);
  commands.bind(kSlotLocal1, occlusion_);
  if (!automatic) commands.copy(commands.stage(std::span(&given, 1)), data_);
  if (shines && settings.ambientOcclusion) findOcclusion(frame);

  if (shines) {
    commands.pass("ambient light");
    if (automatic) survey(frame);
    const bool general = !commands.device().isSoftware();
    const std::array<VkBool32, 2> push{settings.ambientOcclusion, settings.sky};
    commands.dispatch(
        addPipeline(frame.pipelines, general ? kFeatureCoats : frame.features, general || given.environment > 0),
        frame.tiles(), push);
  }
  surveyed_ = automatic;
}

void AmbientPass::survey(const FrameContext& frame) {
  const struct {
    float change;
    VkBool32 headlight;
  } push{frame.historyValid && surveyed_ ? -std::expm1(-frame.seconds / kSettlingSeconds) : 1,
         frame.scene.lightCount == 0};
  frame.commands.dispatch(frame.pipelines("passes/ambient/survey.comp"), {}, push);
}

void AmbientPass::findOcclusion(const FrameContext& frame) {
  const gpu::Groups groups{gpu::divideRoundingUp(occlusion_.desc().width, 16),
                           gpu::divideRoundingUp(occlusion_.desc().height, 16)};
  frame.commands.bind(kSlotLocal0, noisyOcclusion_);
  frame.commands.dispatch(frame.pipelines("passes/ambient/find_occlusion.comp"), groups,
                          frame.settings.ambientOcclusionRadius);
  frame.commands.dispatch(frame.pipelines("passes/ambient/blur_occlusion.comp"), groups);
}

}  // namespace sconce::render

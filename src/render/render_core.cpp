#include "render/render_core.hpp"

#include <sconce/vulkan_interop.hpp>

#include "core/parallel_for.hpp"
#include "render/common/quality.hpp"
#include "render/passes/gbuffer/raster/measure_rasteriser.hpp"
#include "render/settings_table.hpp"
#include "scene/access.hpp"

namespace sconce::render {
namespace {

gpu::ContextOptions contextOptions(const RendererOptions& options, const gpu::ProfileOverride& overrideProfile) {
  checkSettings(options.settings);  // Before the device, which is slow to make.
  return {options.device,
          options.validate,
          options.log,
          options.instanceExtensions,
          options.hostDevice != nullptr ? std::optional(*options.hostDevice) : std::nullopt,
          options.pipelineCache,
          overrideProfile,
          options.jobs,
          options.window != nullptr ? *options.window : HostWindow()};
}

LightRecord lightOf(const std::optional<PanoramaSun>& sun) {
  if (!sun) return {.range = 1};
  return {.type = LightType::kDirectional,
          .direction = -sun->towards,
          .intensity = sun->lux,
          .range = 1,
          .generation = kNone,
          .shining = true};
}

}  // namespace

RenderCore::RenderCore(const Scene& scene, const RendererOptions& options, const gpu::ProfileOverride& overrideProfile)
    : device(contextOptions(options, overrideProfile)),
      reader(scene),
      sceneState(SceneAccess::stateOf(scene)),
      validates_(options.validate),
      read_(options.read),
      jobs_(options.jobs),
      exact_(pipelines, options.jobs) {
  setSettings(options.settings);
}

bool RenderCore::drawsInCompute(const Settings& settings) const {
  if (!device.profile().int64Atomics || !settings.instancing) return false;
  return settings.raster == Raster::kAuto ? rasterisesSlowly_.value_or(false) : settings.raster == Raster::kCompute;
}

void RenderCore::prepareFor(const Settings& settings) {
  const WorkScope scope(jobs_);
  const gpu::DeviceProfile& profile = device.profile();
  if (!rasterisesSlowly_ && profile.int64Atomics && settings.instancing && settings.raster == Raster::kAuto)
    rasterisesSlowly_ = profile.timesRasteriser && rasterisesSlowly(commands, pipelines);
  const bool inCompute = drawsInCompute(settings);
  const std::tuple choice(settings.shadows, settings.lighting, inCompute, usesGi(settings));
  if (profile.buildsAhead && !builtFor_.contains(choice)) buildPipelines(settings, inCompute);
  builtFor_.insert(choice);
  lastSuddenFrame = frameNumber + 1;
}

void RenderCore::buildPipelines(const Settings& settings, bool inCompute) {
  std::vector<std::function<void()>> drawing{
      [&] { gbufferPipelines.forward.buildAll(); }, [&] { gbufferPipelines.visibility.of(false); },
      [&] { gbufferPipelines.visibility.of(true); }, [&] { transparencyPipelines.surfaces.buildAll(); }};
  std::vector<Shader> shaders = generalShaders(settings, inCompute);
  // The validation layer's messages must reach the log on the caller's thread.
  if (validates_) {
    for (const auto& job : drawing) job();
    for (const Shader& shader : shaders) pipelines(shader);
    return;
  }
  parallelFor(drawing.size(), [&](std::size_t i) { drawing[i](); });
  const auto build = [this, list = std::move(shaders)] {
    parallelFor(list.size(), [&](std::size_t i) { pipelines(list[i]); });
  };
  if (builtFor_.empty()) {
    firstBuild_ = device.background().start(build);
  } else {
    build();
  }
}

void RenderCore::awaitPipelines() {
  if (const Task task = std::exchange(firstBuild_, {})) task.finish();
}

std::vector<PipelineRequest> RenderCore::pipelinesOf(const EffectProgram& program) {
  std::vector<PipelineRequest> requests;
  gbufferPipelines.forward.request(program, requests);
  transparencyPipelines.surfaces.request(program, requests);
  transparencyPipelines.forward.request(pipelines, program, requests);
  if (settings_.shadows) shadows.effectPipelines().request(pipelines, program, requests);
  return requests;
}

void RenderCore::setSettings(const Settings& given) {
  const Settings settings = checkSettings(given);
  const WorkScope scope(jobs_);
  // Nothing changes until all that can fail is done.
  std::optional<Environment> newEnvironment;
  std::optional<ColorTable> newColorTable;
  if (settings.environment != settings_.environment ||
      (!settings.environment.empty() && usesGi(settings) != usesGi(settings_)))
    newEnvironment.emplace(device, settings.environment, usesGi(settings), read_);
  if (settings.lut != settings_.lut) newColorTable = readColorTable(settings.lut);
  prepareFor(settings);
  const int megabytes = settings.shadows ? budgetsOf(settings).shadows : 0;
  if (megabytes != shadows.megabytes() || settings.lod != settings_.lod) shadows = VirtualShadowMaps(device, megabytes);
  if (newEnvironment) environment = std::move(*newEnvironment);
  if (newColorTable) colorTable = std::move(*newColorTable);
  gpuScene.lights.setSkySun(lightOf(environment.sun(settings)));
  gpuScene.textures.configure(settings);
  gpuScene.decals.setBudget(static_cast<uint32_t>(settings.maxDecals));
  device.setStreams(settings.uploadBudgetMb > 0);
  settings_ = settings;
  ++settingsVersion_;
}

ViewTurn RenderCore::beginFrame(const void* view, const Settings& settings, uvec2 size, const vec3& eye) {
  if (reader.data().lightCount > 0) litAfterEmptyings_ = reader.data().emptyings;
  return recentViews.begin({view, ++frameNumber, uint64_t{size.x} * size.y, eye, settings.shadows});
}

bool RenderCore::headlit(const Settings& settings) const {
  const SceneData& scene = reader.data();
  return scene.lightCount == 0 && litAfterEmptyings_ != scene.emptyings && !settings.ambient &&
         settings.environment.empty();
}

bool RenderCore::litByHeadlightAlone(const Settings& settings) const {
  return headlit(settings) && !gpuScene.materials.anyGlows() && gpuScene.effects.effects().empty();
}

uint32_t RenderCore::sunCount(const Settings& settings) const {
  if (headlit(settings)) return 1;
  return static_cast<uint32_t>(reader.data().directionalLights.size()) + (gpuScene.lights.hasSkySun() ? 1 : 0);
}

uint32_t RenderCore::features(const Settings& settings) const {
  uint32_t features = gpuScene.materials.features() | (sunCount(settings) > 0 ? kFeatureSuns : 0) |
                      (gpuScene.lights.anySized() ? kFeatureSources : 0) | (tinted(settings) ? kFeatureTints : 0) |
                      (gpuScene.lights.anyFiltered() ? kFeaturePatterns : 0);
  if (crowded(settings)) features |= kFeatureCrowds;
  const bool lit = reader.data().lightCount > 0 || gpuScene.lights.hasSkySun() || !device.profile().exactPermutations;
  return features | (settings.shadows && lit ? kFeatureShadows : 0);
}

uint32_t RenderCore::permutationFor(const Settings& settings) {
  const gpu::DeviceProfile& profile = device.profile();
  const uint32_t exact = features(settings), general = generalPermutationOf(exact);
  if (profile.exactPermutations || exact == general) return exact;
  // The validation layer's messages must reach the log on the caller's thread. A first frame waits for shaders anyway.
  const bool refines = profile.buildsAhead && !validates_;
  return refines && exact_.ready(exact, settings, frameNumber == 1) ? exact : general;
}

std::optional<std::vector<uint32_t>> RenderCore::namedLights() const {
  if (fixedLights.empty()) return std::nullopt;
  std::vector<uint32_t> indices;
  for (const Light& light : fixedLights) {
    if (light.valid()) indices.push_back(light.index());
  }
  return indices;
}

gpu::Buffer RenderCore::readBack(const gpu::Image& image, uint32_t texelBytes) {
  gpu::Buffer buffer(device, VkDeviceSize{texelBytes} * image.desc().width * image.desc().height, "a picture",
                     gpu::MemoryUse::kReadback);
  commands.copy(image, buffer);
  device.wait(commands.submit());
  return buffer;
}

Image RenderCore::readBackPicture(const gpu::Image& image) {
  const gpu::Buffer buffer = readBack(image, 4);
  const Size size{static_cast<int>(image.desc().width), static_cast<int>(image.desc().height)};
  const auto* bytes = reinterpret_cast<const uint8_t*>(buffer.mapped());
  return {size, {bytes, bytes + std::size_t{4} * size.width * size.height}};
}

}  // namespace sconce::render

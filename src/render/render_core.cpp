#include "render/render_core.hpp"

#include <sconce/vulkan_interop.hpp>

#include "core/parallel_for.hpp"
#include "render/lights/light_pass.hpp"
#include "render/passes/ambient/ambient_pass.hpp"
#include "render/passes/gbuffer/compute_raster.hpp"
#include "render/passes/transparency/transparency_pass.hpp"
#include "render/settings_table.hpp"
#include "scene/access.hpp"

namespace sconce::render {
namespace {

constexpr uint32_t kRareFeatures = kFeatureSoftShadows | kFeatureMaskedCasters | kFeatureCoats;

/// A GPU gets three variants of each shader, all built ahead, so that no light or material causes a hitch.
constexpr std::array<uint32_t, 3> kGpuVariants{kFeatureSuns | kRareFeatures, kFeatureSuns, 0};

gpu::ContextOptions contextOptions(const RendererOptions& options) {
  checkSettings(options.settings);  // Before the device, which is slow to make.
  gpu::ContextOptions result{options.device, options.validate, options.log, options.instanceExtensions};
  if (const HostDevice* host = options.hostDevice) {
    result.borrowed = {host->instance, host->physicalDevice, host->device, host->queue, host->queueFamily};
  }
  return result;
}

}  // namespace

RenderCore::RenderCore(const Scene& scene, const RendererOptions& options)
    : device(contextOptions(options)),
      reader(scene),
      sceneState(SceneAccess::stateOf(scene)),
      validates_(options.validate) {
  setSettings(options.settings);
}

void RenderCore::buildPipelines(const Settings& settings) {
  // The slowest come first.
  std::vector<std::function<void()>> jobs{[&] { surfacePipelines.buildAll(); }};
  for (const uint32_t variant : kGpuVariants) {
    const uint32_t features = variant | (settings.shadows ? kFeatureShadows : 0);
    jobs.emplace_back([&, features] { TransparencyPass::prepare(pipelines, features, settings); });
    jobs.emplace_back([&, features] { LightPass::prepare(pipelines, features, settings); });
    if (settings.shadows) jobs.emplace_back([&, variant] { VirtualShadowMaps::prepare(pipelines, variant); });
  }
  jobs.emplace_back([&] { AmbientPass::prepare(pipelines); });
  for (const EmbeddedShader& shader : embeddedShaders()) {
    const bool wanted = !shader.name.starts_with("passes/gbuffer/") || ComputeRaster::wanted(device, settings);
    if (wanted && shader.name.find(".comp") != std::string_view::npos)
      jobs.emplace_back([&] { pipelines(shader.name); });
  }
  // The validation layer's messages must reach the log on the caller's thread.
  if (validates_) {
    for (const auto& job : jobs) job();
  } else {
    parallelFor(jobs.size(), [&](std::size_t i) { jobs[i](); });
  }
}

void RenderCore::setSettings(const Settings& settings) {
  checkSettings(settings);
  // Nothing changes until all that can fail is done.
  std::optional<Environment> newEnvironment;
  std::optional<ColorTable> newColorTable;
  if (settings.environment != settings_.environment) newEnvironment.emplace(device, settings.environment);
  if (settings.lut != settings_.lut) newColorTable.emplace(device, settings.lut);
  // A software driver compiles a shader when it first runs, whatever was built ahead.
  const std::tuple choice(settings.shadows, settings.lighting, ComputeRaster::wanted(device, settings));
  if (!device.isSoftware() && builtFor_ != choice) buildPipelines(settings);
  builtFor_ = choice;
  const int megabytes = settings.shadows ? settings.shadowMemoryMb : 0;
  if (megabytes != shadows.megabytes()) shadows = VirtualShadowMaps(device, megabytes);
  if (newEnvironment) environment = std::move(*newEnvironment);
  if (newColorTable) colorTable = std::move(*newColorTable);
  settings_ = settings;
}

bool RenderCore::headlit() const {
  return reader.data().lightCount == 0 && !settings_.ambient && settings_.environment.empty();
}

uint32_t RenderCore::sunCount() const {
  return headlit() ? 1 : static_cast<uint32_t>(reader.data().directionalLights.size());
}

uint32_t RenderCore::features() const {
  uint32_t features = gpuScene.materials.features() | (sunCount() > 0 ? kFeatureSuns : 0) |
                      (settings_.shadows && gpuScene.lights.anySoft() ? kFeatureSoftShadows : 0);
  // A software driver pays for code that no pixel takes, so it gets just what the scene needs.
  if (!device.isSoftware() && (features & kRareFeatures) != 0) features = kGpuVariants.front();
  const bool shadowed = settings_.shadows && (reader.data().lightCount > 0 || !device.isSoftware());
  return features | (shadowed ? kFeatureShadows : 0);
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

#include <algorithm>
#include <chrono>

#include "camera.hpp"
#include "commands.hpp"
#include "drawing.hpp"
#include "report.hpp"
#include "stage.hpp"

namespace sconce::cli {
namespace {

constexpr int kWarmUpFrames = 10;

class Stopwatch {
 public:
  /// Milliseconds since the last lap.
  double lap() {
    const auto previous = std::exchange(start_, std::chrono::steady_clock::now());
    return std::chrono::duration<double, std::milli>(start_ - previous).count();
  }

 private:
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

struct Sample : Statistics {
  double frameMs = 0;
};

Sample timeFrame(Stage& stage, Drawing& drawing, const Camera& camera, int frame) {
  View& view = drawing.view();
  Stopwatch watch;
  stage.showFrame(frame);
  stage.rooms().supplyFixedLights(drawing.renderer(), camera);
  const double animationMs = watch.lap();
  view.draw(camera);
  view.wait();
  const double frameMs = animationMs + watch.lap();
  Sample sample{view.statistics(), frameMs};
  sample.cpuMs += animationMs;
  return sample;
}

/// By nearest rank, so it is a value that some frame had.
template <class Measure>
Report percentile(const std::vector<Sample>& samples, Measure measure, std::size_t percent) {
  std::vector<std::decay_t<std::invoke_result_t<Measure, const Sample&>>> values(samples.size());
  std::ranges::transform(samples, values.begin(), measure);
  std::sort(values.begin(), values.end());
  const auto value = values[(values.size() * percent + 99) / 100 - 1];
  return std::is_integral_v<decltype(value)> ? Report(value) : Report(rounded(value));
}

Report spread(const std::vector<Sample>& samples, double Sample::*time) {
  return {{"median", percentile(samples, time, 50)},
          {"p99", percentile(samples, time, 99)},
          {"max", percentile(samples, time, 100)}};
}

/// A pass counts as 0 in a frame that skips it, and as its sum in a frame that runs it twice.
Report passMedians(const std::vector<Sample>& samples) {
  Report medians = Report::object();
  for (const Sample& sample : samples) {
    for (const PassTime& wanted : sample.passes) {
      const auto timeIn = [&](const Sample& frame) {
        double sum = 0;
        for (const PassTime& pass : frame.passes) sum += pass.name == wanted.name ? pass.milliseconds : 0;
        return sum;
      };
      if (Report& median = medians[std::string(wanted.name)]; median.is_null())
        median = percentile(samples, timeIn, 50);
    }
  }
  return medians;
}

Report describeDriver(const DeviceInfo& info) {
  return {{"name", info.driver},   {"version", info.driverVersion}, {"vulkan", info.vulkanVersion},
          {"system", info.system}, {"device_kind", info.kind},      {"memory_mb", info.memoryMb}};
}

/// What the device decides, and then each setting that is not at its default.
Report describePaths(const DeviceInfo& info, const Settings& settings) {
  return {{"raster", info.rasterInCompute ? "compute" : "hardware"},
          {"textures", info.textureHeap ? "heap" : "atlas"},
          {"texture_formats", info.blockCompression ? "bc" : "rgba"},
          {"quality", settings.get("quality")},
          {"settings", changedSettings(settings)}};
}

void summarise(const std::vector<Sample>& samples, Report& report) {
  report["frame_ms"] = spread(samples, &Sample::frameMs);
  report["cpu_ms"] = spread(samples, &Sample::cpuMs);
  report["gpu_ms"] = spread(samples, &Sample::gpuMs);
  report["passes"] = passMedians(samples);
  const auto addMedian = [&](const char* key, auto field) { report[key] = percentile(samples, field, 50); };
  addMedian("draw_calls", &Sample::drawCalls);
  addMedian("instances_drawn", &Sample::instancesDrawn);
  addMedian("triangles_drawn", &Sample::trianglesDrawn);
  addMedian("triangles_drawn_in_compute", &Sample::trianglesDrawnInCompute);
  addMedian("textures_dropped", &Sample::texturesDropped);
  addMedian("textures_reduced", &Sample::texturesReduced);
  addMedian("texture_memory_mb", &Sample::textureMemoryMb);
  addMedian("lights_visible", &Sample::lightsVisible);
  addMedian("lights_dropped", &Sample::lightsDropped);
  addMedian("glass_fragments_dropped", &Sample::glassFragmentsDropped);
  addMedian("lights_shadowed", &Sample::lightsShadowed);
  addMedian("lights_over_shadow_budget", &Sample::lightsOverShadowBudget);
  addMedian("shadow_faces_requested", &Sample::shadowFacesRequested);
  addMedian("shadow_faces_drawn", &Sample::shadowFacesDrawn);
  addMedian("shadow_atlas_use", &Sample::shadowAtlasUse);
  addMedian("shadow_shrink", &Sample::shadowShrink);
  addMedian("shadow_rays", &Sample::shadowRays);
  addMedian("meshes_dropped", &Sample::meshesDropped);
  addMedian("clusters_dropped", &Sample::clustersDropped);
  addMedian("gi_rays", &Sample::giRays);
  addMedian("gi_cells", &Sample::giCells);
  addMedian("gi_coarseness", &Sample::giCoarseness);
  addMedian("fog_coarseness", &Sample::fogCoarseness);
  addMedian("fog_volumes_dropped", &Sample::fogVolumesDropped);
  addMedian("glass_fragments_merged", &Sample::glassFragmentsMerged);
  addMedian("particles_drawn", &Sample::particlesDrawn);
  addMedian("particles_dropped", &Sample::particlesDropped);
  addMedian("render_scale", &Sample::renderScale);
  addMedian("gpu_memory_mb", &Sample::gpuMemoryMb);
  addMedian("fallback_memory_mb", &Sample::fallbackMemoryMb);
  addMedian("metered_luminance", &Sample::meteredLuminance);
}

}  // namespace

void bench(const Options& options) {
  Stopwatch watch;
  Stage stage(options);
  stage.play();
  const Camera camera = chooseCamera(stage.scene(), stage.label(), options);
  const double loadMs = watch.lap();
  Drawing drawing(stage.scene(), stage.settings(), options);
  const double setupMs = watch.lap();

  const DeviceInfo info = drawing.renderer().deviceInfo();
  Report report{{"device", drawing.renderer().deviceName()},
                {"driver", describeDriver(info)},
                {"paths", describePaths(info, drawing.renderer().settings())},
                {"size", {options.size.width, options.size.height}},
                {"frames", options.frames},
                {"load_ms", rounded(loadMs)},
                {"setup_ms", rounded(setupMs)},
                {"first_frame_ms", rounded(timeFrame(stage, drawing, camera, 0).frameMs)}};
  for (int i = 1; i < kWarmUpFrames; ++i) timeFrame(stage, drawing, camera, 0);
  std::vector<Sample> samples(options.frames);
  for (int frame = 0; frame < options.frames; ++frame) samples[frame] = timeFrame(stage, drawing, camera, frame);
  drawing.finish();
  summarise(samples, report);
  print(report, options.json);
}

}  // namespace sconce::cli

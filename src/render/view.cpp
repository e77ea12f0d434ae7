#include <chrono>

#include "core/convert.hpp"
#include "render/frame.hpp"

namespace sconce {
namespace {

using render::Counters;

/// A frame that the GPU may still be working on.
struct InFlight {
  explicit InFlight(gpu::Device& device)
      : timer(device), counters(device, sizeof(Counters), "statistics", gpu::MemoryUse::kReadback) {}

  gpu::PassTimer timer;
  gpu::Buffer counters;
  Statistics statistics;  // So far, what the CPU knows.
  uint32_t atlasPages = 0, layerRoom = 0;
  uint64_t submission = 0;  // 0 once it has been collected.
};

void addGpuCounts(Statistics& statistics, const Counters& counters, uint32_t atlasPages) {
  const auto share = [](uint32_t part, uint32_t whole) {
    return static_cast<float>(part) / static_cast<float>(std::max(whole, 1U));
  };
  statistics.instancesDrawn += counters.instancesDrawn;
  statistics.trianglesDrawn += counters.trianglesDrawn;
  statistics.lightsVisible = counters.lightsVisible;
  statistics.lightsDropped = counters.lightsDropped;
  statistics.lightsShadowed = counters.lightsShadowed;
  statistics.lightsOverShadowBudget = counters.lightsOverShadowBudget;
  statistics.shadowFacesRequested = counters.shadowFacesRequested;
  statistics.shadowFacesDrawn = counters.shadowFacesDrawn;
  statistics.shadowPagesRequested = counters.shadowPagesRequested;
  statistics.shadowPagesDrawn = counters.shadowPagesDrawn;
  statistics.shadowPagesDrawnInFull = counters.shadowPagesDrawnInFull;
  statistics.shadowAtlasUse = share(counters.shadowPagesRequested, atlasPages);
  statistics.shadowShrink = share(counters.shadowShrinkSum, counters.lightsShadowed);
  statistics.meteredLuminance = counters.meteredLuminance;
  statistics.exposureEv100 = counters.exposureEv100;
}

}  // namespace

struct View::State {
  explicit State(std::shared_ptr<render::RenderCore> shared) : core(std::move(shared)) {}

  void collect(InFlight& flight) {
    if (flight.submission == 0) return;
    core->device.wait(std::exchange(flight.submission, 0));
    Counters counters;
    std::memcpy(&counters, flight.counters.mapped(), sizeof(counters));
    std::swap(statistics, flight.statistics);
    statistics.gpuMs = flight.timer.read(statistics.passes);
    addGpuCounts(statistics, counters, flight.atlasPages);
    statistics.glassFragments = std::min(counters.layerFragments, flight.layerRoom);
    statistics.glassFragmentsDropped = counters.layerFragments - statistics.glassFragments;
    frame->layers().expect(counters.layerFragments);
  }

  void collectAll() {
    for (InFlight& flight : flights) collect(flight);
  }

  void submit(const render::Viewpoint& viewpoint) {
    using Clock = std::chrono::steady_clock;
    collect(flights[0]);
    std::swap(flights[0], flights[1]);
    InFlight& flight = flights[1];
    const Clock::time_point start = Clock::now();
    const gpu::MemoryPool& memory = core->device.memory();
    const uint64_t allocations = memory.allocationCount();

    Statistics& counts = flight.statistics = {.passes = std::move(flight.statistics.passes)};
    core->reader.prepare(viewpoint.frustum());
    core->commands.begin(&flight.timer);
    frame->record(viewpoint, counts, flight.counters);
    flight.submission = core->commands.submit();

    flight.atlasPages = core->shadows.shape().pageCount;
    flight.layerRoom = frame->layers().room();
    counts.gpuAllocations = static_cast<uint32_t>(memory.allocationCount() - allocations);
    counts.gpuMemoryMb = static_cast<double>(memory.bytesHeld()) / (1 << 20);
    counts.cpuMs = std::chrono::duration<double, std::milli>(Clock::now() - start).count();
  }

  void requireFrame() const {
    if (!drawn) throw Error(ErrorCode::kInvalidArgument, "the view has drawn no frame at this size");
  }

  std::shared_ptr<render::RenderCore> core;
  std::unique_ptr<render::Frame> frame;
  std::array<InFlight, 2> flights{InFlight(core->device), InFlight(core->device)};  // The older one first.
  Statistics statistics;
  Size size;
  bool drawn = false;
};

View::View(Renderer& renderer, Size size) : state_(std::make_unique<State>(renderer.state_)) { resize(size); }
View::~View() = default;
View::View(View&&) noexcept = default;
View& View::operator=(View&&) noexcept = default;

Size View::size() const { return state_->size; }

void View::resize(Size size) {
  if (state_->frame && size == state_->size) return;
  const VkPhysicalDeviceLimits& limits = state_->core->device.limits();
  const auto limit =
      static_cast<int>(std::min({limits.maxImageDimension2D, limits.maxFramebufferWidth, limits.maxFramebufferHeight}));
  if (std::min(size.width, size.height) < 1 || std::max(size.width, size.height) > limit) {
    throw Error(ErrorCode::kInvalidArgument, "cannot draw " + std::to_string(size.width) + "x" +
                                                 std::to_string(size.height) + " pixels: each side must be from 1 to " +
                                                 std::to_string(limit) + ", the device's limit");
  }
  state_->frame = std::make_unique<render::Frame>(*state_->core, glm::uvec2(size.width, size.height));
  state_->size = size;
  state_->drawn = false;
}

void View::draw(const Camera& camera) {
  render::RenderCore& core = *state_->core;
  core.reader.check(camera);
  const render::Viewpoint viewpoint(toGlm(camera.worldMatrix()), camera.lens(), {size().width, size().height});
  core.guarded([&] {
    state_->submit(viewpoint);
    if (state_->frame->followed() || state_->frame->layers().room() == 0) return;
    // No earlier frame has shown how much glass this one holds, so it is drawn again if it had too little room.
    state_->collectAll();
    if (state_->statistics.glassFragmentsDropped == 0) return;
    cut();
    state_->submit(viewpoint);
  });
  state_->drawn = true;
}

void View::cut() { state_->frame->cut(); }

void View::wait() {
  state_->core->guarded([&] { state_->collectAll(); });
}

Image View::picture() {
  state_->requireFrame();
  render::RenderCore& core = *state_->core;
  return core.guarded([&] {
    core.commands.begin();
    return core.readBackPicture(state_->frame->picture());
  });
}

HdrImage View::radiance() {
  state_->requireFrame();
  render::RenderCore& core = *state_->core;
  const gpu::Buffer buffer = core.guarded([&] {
    core.commands.begin();
    return core.readBack(state_->frame->radiance(), sizeof(glm::vec4));
  });
  HdrImage image{size(), std::vector<float>(std::size_t{3} * size().width * size().height)};
  for (std::size_t i = 0; i < image.rgb.size() / 3; ++i) {
    std::memcpy(&image.rgb[3 * i], buffer.mapped() + i * sizeof(glm::vec4), sizeof(glm::vec3));
  }
  return image;
}

const Statistics& View::statistics() {
  state_->core->guarded([&] {
    for (InFlight& flight : state_->flights) {
      if (!state_->core->device.finished(flight.submission)) break;
      state_->collect(flight);
    }
  });
  return state_->statistics;
}

}  // namespace sconce

#include <algorithm>
#include <chrono>

#include "render/view_state.hpp"
#include "scene/access.hpp"

namespace sconce {
namespace {

using render::Counters;

void addGpuCounts(Statistics& statistics, const Counters& counters, uint32_t atlasPages) {
  const auto share = [](uint32_t part, uint32_t whole) {
    return static_cast<float>(part) / static_cast<float>(std::max(whole, 1U));
  };
  statistics.instancesDrawn += counters.instancesDrawn;
  statistics.trianglesDrawn += counters.trianglesDrawn + counters.clusterTriangles;
  statistics.clustersDropped = counters.clustersDropped;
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
  statistics.shadowShrink = share(counters.shadowLodBiasSum, counters.lightsShadowed);
  statistics.shadowRays = counters.shadowRays;
  statistics.giRays += counters.gi.rays;
  statistics.giCells = counters.gi.cells;
  statistics.giCoarseness = counters.gi.coarseness;
  statistics.fogCoarseness = counters.fogCoarseness;
  statistics.glassFragments = counters.transparentFragments;
  statistics.glassFragmentsMerged = counters.mergedFragments;
  statistics.particlesDrawn = counters.particlesDrawn;
  statistics.particlesDropped += counters.particlesDropped;
  statistics.particleCoarseness = counters.particleCoarseness;
  statistics.decalsDrawn = counters.decalsDrawn;
  statistics.meteredLuminance = counters.meteredLuminance;
  statistics.exposureEv100 = counters.exposureEv100;
}

void divideByAlpha(Image& image) {
  for (std::size_t first = 0; first < image.rgba.size(); first += 4) {
    const int alpha = image.rgba[first + 3];
    for (std::size_t i = first; alpha > 0 && alpha < 255 && i < first + 3; ++i)
      image.rgba[i] = static_cast<uint8_t>(std::min((image.rgba[i] * 255 + alpha / 2) / alpha, 255));
  }
}

}  // namespace

void View::State::collect(InFlight& flight) {
  if (flight.submission == 0) return;
  core->device.wait(std::exchange(flight.submission, 0));
  frame->collect(flight.frameNumber);
  Counters counters;
  std::memcpy(&counters, flight.counters.mapped(), sizeof(counters));
  std::swap(statistics, flight.statistics);
  statistics.gpuMs = flight.timer.read(statistics.passes);
  addGpuCounts(statistics, counters, flight.atlasPages);
  frame->deferred().expect(counters.shadowRays);
  frame->transparency().expect(counters.transparentFragments, counters.mergedFragments > 0);
  // A frame that starts afresh is slow for reasons that do not last.
  if (flight.historyValid)
    own.scaleController.measure(own.settings(), extent(), statistics.renderScale, statistics.gpuMs);
  own.watchdog.measure(flight.load, statistics.gpuMs);
  statistics.trianglesDrawnInCompute = flight.inCompute ? counters.clusterTriangles : 0;
  if (counters.clustersDropped > 0) frame->clusters().noteOverflow();
}

void View::State::submit(const render::Viewpoint& viewpoint, const render::OverlayList& overlay) {
  using Clock = std::chrono::steady_clock;
  collect(flights[0]);
  std::swap(flights[0], flights[1]);
  InFlight& flight = flights[1];
  const Clock::time_point start = Clock::now();
  const gpu::MemoryPool& memory = core->device.memory();
  const uint64_t allocations = memory.allocationCount();

  Statistics& counts = flight.statistics = {.passes = std::move(flight.statistics.passes)};
  core->commands.begin(&flight.timer);
  counts.renderScale = own.scaleController.scale(own.settings(), extent());
  frame->record(viewpoint.scaled(counts.renderScale), shapes, overlay, counts, flight.counters);
  flight.submission = core->commands.submit();

  flight.frameNumber = core->frameNumber;
  flight.load = frame->load();
  flight.inCompute = frame->drewInCompute();
  flight.atlasPages = core->shadows.shape().pageCount;
  flight.historyValid = frame->historyWasValid();
  core->commands.prepareNext();
  counts.gpuAllocations = static_cast<uint32_t>(memory.allocationCount() - allocations);
  counts.gpuMemoryMb = static_cast<double>(memory.bytesHeld()) / (1 << 20);
  counts.fallbackMemoryMb = static_cast<float>(memory.fallbackBytes()) / (1 << 20);
  counts.cpuMs = std::chrono::duration<double, std::milli>(Clock::now() - start).count();
}

void View::State::draw(const Camera& camera, const render::OverlayList& overlay) {
  core->reader.check(camera);
  const render::Viewpoint viewpoint = render::viewpointOf(camera, size);
  if (const glm::uvec2 room = roomFor(extent()); room != frame->room()) {
    frame = std::make_unique<render::Frame>(*core, own, extent(), room);
    drawn = sceneDrawn = false;
  }
  const DebugView debugView = own.settings().debug;
  if (debugView != DebugView::kOff) core->reader.prepare(viewpoint.frustum());
  const float aspect = static_cast<float>(size.width) / static_cast<float>(size.height);
  worldViews.draw(debugView, *core->sceneState, {camera.worldMatrix(), camera.lens(), aspect, viewpoint.frustum()},
                  debug);
  debug.state_->take(core->reader.data().time, shapes);
  core->guarded([&] {
    const bool adapting = own.exposure.adapting();
    submit(viewpoint, overlay);
    if (frame->historyWasValid() || !frame->transparency().mayGrow()) return;
    // No earlier frame has shown how much glass this one holds, so it is drawn again if it had too little room.
    collectAll();
    if (statistics.glassFragmentsMerged == 0) return;
    frame->cut();
    if (!adapting) own.exposure.reset();
    submit(viewpoint, overlay);
  });
  drawn = sceneDrawn = true;
  own.hooks.rethrow();
}

View::View(Renderer& renderer, Size size)
    : state_(std::make_unique<State>(render::RendererAccess::core(renderer), DebugDrawer())) {
  resize(size);
}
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
  const glm::uvec2 picture(size.width, size.height);
  auto frame = std::make_unique<render::Frame>(*state_->core, state_->own, picture, state_->roomFor(picture));
  if (state_->frame && !settings().autoCut) frame->continueFrom(*state_->frame);
  state_->frame = std::move(frame);
  state_->size = size;
  state_->drawn = state_->sceneDrawn = false;
}

const Settings& View::settings() const { return state_->own.settings(); }
void View::setSettings(const Settings& settings) { state_->own.setSettings(settings); }
void View::clearSettings() { state_->own.clearSettings(); }

void View::draw(const Camera& camera) { state_->draw(camera, {}); }
void View::draw(const Camera& camera, const Overlay& overlay) { state_->draw(camera, *overlay.state_); }

void View::draw(const Overlay& overlay) {
  render::RenderCore& core = *state_->core;
  const render::OverlayList& list = *overlay.state_;
  core.guarded([&] {
    core.commands.begin();
    state_->frame->record(list);
    core.device.wait(core.commands.submit());
  });
  state_->drawn = true;
}

const DebugDrawer& View::debug() const { return state_->debug; }

void View::cut() {
  state_->frame->cut();
  state_->own.exposure.reset();
}

Vec2 View::jitter() const { return {state_->frame->jitter().x, state_->frame->jitter().y}; }

void View::wait() {
  state_->core->guarded([&] { state_->collectAll(); });
}

Image View::picture() {
  state_->requireFrame();
  render::RenderCore& core = *state_->core;
  Image image = core.guarded([&] {
    core.commands.begin();
    return core.readBackPicture(state_->frame->picture());
  });
  divideByAlpha(image);
  return image;
}

void View::copyTo(const Texture& texture) {
  render::RenderCore& core = *state_->core;
  const uint32_t index = SceneAccess::indexIn(*core.sceneState, texture, HandleKind::kTexture);
  state_->requireFrame();
  core.sceneState->resources.checkUpdate(index, size());
  core.guarded([&] {
    core.commands.begin();
    core.gpuScene.textures.write(core.commands, core.reader.data(), index, state_->frame->picture());
    core.commands.submit();
  });
}

HdrImage View::radiance() {
  if (!state_->sceneDrawn)
    throw Error(ErrorCode::kInvalidArgument, "the view has drawn no frame of the scene at this size");
  render::RenderCore& core = *state_->core;
  const gpu::Buffer buffer = core.guarded([&] {
    core.commands.begin();
    return core.readBack(state_->frame->floatRadiance(), sizeof(glm::vec4));
  });
  HdrImage image{size(), std::vector<float>(std::size_t{3} * size().width * size().height)};
  for (std::size_t i = 0; i < image.rgb.size() / 3; ++i) {
    std::memcpy(&image.rgb[3 * i], buffer.mapped() + i * sizeof(glm::vec4), sizeof(glm::vec3));
  }
  return image;
}

const Statistics& View::statistics() {
  state_->core->guarded([&] {
    for (render::InFlight& flight : state_->flights) {
      if (!state_->core->device.finished(flight.submission)) break;
      state_->collect(flight);
    }
  });
  return state_->statistics;
}

}  // namespace sconce

#pragma once

#include "render/frame.hpp"

namespace sconce {
namespace render {

/// A frame that the GPU may still be working on.
struct InFlight {
  explicit InFlight(gpu::Device& device)
      : timer(device), counters(device, sizeof(Counters), "statistics", gpu::MemoryUse::kReadback) {}

  gpu::PassTimer timer;
  gpu::Buffer counters;
  Statistics statistics;  // So far, what the CPU knows.
  uint32_t frameNumber = 0, atlasPages = 0;
  Watchdog::Load load;
  bool inCompute = false, historyValid = false;
  uint64_t submission = 0;  // 0 once it has been collected.
};

/// The way into the public classes, for the library itself and its tests.
struct RendererAccess {
  static Renderer make(const Scene& scene, const RendererOptions& options,
                       const gpu::ProfileOverride& overrideProfile) {
    return Renderer(std::make_shared<Renderer::State>(scene, options, overrideProfile));
  }
  static std::shared_ptr<RenderCore> core(const Renderer& renderer) { return renderer.state_.checked(); }
  static View::State& state(View& view) { return *view.state_; }
};

}  // namespace render

// A nested class would be exported with the one around it.
struct [[gnu::visibility("hidden")]] View::State {
  using InFlight = render::InFlight;

  State(std::shared_ptr<render::RenderCore> shared, const DebugDrawer& drawer)
      : core(std::move(shared)), debug(drawer) {}

  void collect(InFlight & flight);
  void collectAll() {
    for (InFlight& flight : flights) collect(flight);
  }

  [[nodiscard]] glm::uvec2 extent() const { return {size.width, size.height}; }
  /// The most of a picture of that size that the settings may draw.
  glm::uvec2 roomFor(glm::uvec2 picture) {
    return render::scaledSize(picture, render::scaleRangeOf(own.settings(), picture).room);
  }

  void draw(const Camera& camera, const render::OverlayList& overlay);
  void submit(const render::Viewpoint& viewpoint, const render::OverlayList& overlay);

  void requireFrame() const {
    if (!drawn) throw Error(ErrorCode::kInvalidArgument, "the view has drawn no frame at this size");
  }

  std::shared_ptr<render::RenderCore> core;
  render::ViewCore own{*core};
  std::unique_ptr<render::Frame> frame;
  std::array<InFlight, 2> flights{InFlight(core->device), InFlight(core->device)};  // The older one first.
  gpu::Image srgbPicture;  // A copy of the picture, for hosts whose images decode or encode.
  Statistics statistics;
  Size size;
  DebugDrawer debug;
  render::DebugShapes shapes;
  render::WorldViews worldViews;
  bool drawn = false, sceneDrawn = false;  // At this size.
};

}  // namespace sconce

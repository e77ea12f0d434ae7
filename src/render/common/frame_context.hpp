#pragma once

#include <cstddef>

#include <sconce/settings.hpp>
#include <sconce/statistics.hpp>

#include "gpu/commands.hpp"
#include "render/common/frame_types.h"
#include "render/common/pipelines.hpp"

namespace sconce::render {

/// Whether frames are jittered, and something averages them.
inline bool averagesFrames(const Settings& settings) {
  return settings.antiAliasing == AntiAliasing::kTaa || settings.antiAliasing == AntiAliasing::kHost;
}

/// What every pass of a frame is given. All else that a pass uses is a parameter of its own.
struct FrameContext {
  gpu::Commands& commands;
  Pipelines& pipelines;
  const Settings& settings;
  const FrameData& data;
  const gpu::Buffer& constants;  ///< `data`, on the GPU.
  const gpu::Buffer& counters;
  Statistics& statistics;     ///< For what the CPU knows; the GPU counts in Counters.
  Frustum frustum;            ///< World space.
  uint32_t features = 0;      ///< The kFeature bits that shaders are specialised for.
  bool historyValid = false;  ///< The view's previous frame led up to this one.
  float seconds = 0;          ///< Since the view's previous frame, for what adapts over time.
  bool sameShot = false;      ///< World-space caches still hold. It differs from `historyValid` only after a resize.
  uint32_t slices = 1;        ///< A power of two: see `dispatchInSlices`.

  /// A workgroup for each tile of 16 x 16 pixels.
  [[nodiscard]] gpu::Groups tiles() const { return {data.tiles.x, data.tiles.y}; }
  [[nodiscard]] gpu::Groups regions() const { return {data.regions.x, data.regions.y}; }
  /// Whether fewer pixels are drawn than the picture has.
  [[nodiscard]] bool scaled() const { return data.size != data.pictureSize; }
  [[nodiscard]] VkExtent2D extent() const { return {data.size.x, data.size.y}; }
  [[nodiscard]] const gpu::DeviceProfile& profile() const { return commands.device().profile(); }

  void bindTo(gpu::Bindings& bindings) const {
    bindings.add({{kBindingFrame, constants}, {kBindingCounters, counters}});
  }

  /// Adds the frame's own bindings.
  template <class Groups = gpu::Groups>
  void dispatch(const Shader& shader, Groups groups, gpu::Bindings bindings, gpu::Push push = {}) const {
    bindTo(bindings);
    commands.dispatch(pipelines(shader), groups, bindings, push);
  }

  /// For work that grows with the number of lights or triangles, and so has no bound. It is submitted `slices` times,
  /// and each runs an interleaved share of the workgroups, so that the system's GPU watchdog does not fire.
  template <class Groups>
  void dispatchInSlices(const gpu::Pipeline& pipeline, Groups groups, gpu::Bindings bindings,
                        gpu::Push push = {}) const {
    bindTo(bindings);
    if (slices == 1) return commands.dispatch(pipeline, groups, bindings, push);
    const auto choose = [&](const uvec2& slice) {
      commands.copy(commands.stage(std::span(&slice, 1)), constants, offsetof(FrameData, slice));
    };
    for (uint32_t slice = 0; slice < slices; ++slice) {
      choose({slice, slices - 1});
      commands.dispatch(pipeline, groups, bindings, push);
      commands.sendAhead();
    }
    choose({0, 0});
  }
  template <class Groups>
  void dispatchInSlices(const Shader& shader, Groups groups, const gpu::Bindings& bindings, gpu::Push push = {}) const {
    dispatchInSlices(pipelines(shader), groups, bindings, push);
  }
};

/// A thread for each of `count` things, in workgroups of `size`.
inline gpu::Groups groupsFor(std::size_t count, uint32_t size = 256) {
  return {gpu::divideRoundingUp(static_cast<uint32_t>(count), size)};
}

/// A thread for each texel, in square workgroups.
inline gpu::Groups groupsOver(uvec2 size, uint32_t side = kTileSize) {
  return {gpu::divideRoundingUp(size.x, side), gpu::divideRoundingUp(size.y, side)};
}
inline gpu::Groups groupsOver(const gpu::Image& image, uint32_t side = kTileSize) {
  return groupsOver({image.desc().width, image.desc().height}, side);
}

/// How many squares of that side it takes to cover a picture.
inline VkDeviceSize squareCount(uvec2 size, uint32_t side) {
  return VkDeviceSize{gpu::divideRoundingUp(size.x, side)} * gpu::divideRoundingUp(size.y, side);
}

}  // namespace sconce::render

#pragma once

#include "render/passes/gbuffer/gbuffer.hpp"
#include "render/passes/particles/spark_light.hpp"
#include "render/passes/post/anti_aliaser.hpp"
#include "render/passes/post/bloom.hpp"
#include "render/passes/post/color_table.hpp"
#include "render/passes/post/exposure.hpp"
#include "render/passes/transparency/summary.hpp"

namespace sconce::render {

/// From radiance to the finished picture. `motion` is what AntiAliaser takes.
class PostChain {
 public:
  PostChain(gpu::Device& device, uvec2 size);

  /// The pixels by which to shift the next frame.
  [[nodiscard]] vec2 jitter(const Settings& settings, bool historyValid, bool scaled) const {
    return antiAliaser_.jitter(settings, historyValid, scaled);
  }

  /// Finds how much of a transparent background is covered.
  void cover(const FrameContext& frame, const GBuffer& gbuffer, const TransparencySummary& summary);

  /// Returns the radiance after anti-aliasing and upscaling, which the rest of the chain leaves as it is.
  const gpu::Image& resolve(const FrameContext& frame, const gpu::Image& radiance, const Exposure& exposure,
                            const gpu::Bindings& motion, bool summarised = false);
  /// Sparks are smooth as they are, and history would only dim them. Returns `target`, which may be `resolved`.
  static const gpu::Image& addSparks(const FrameContext& frame, const gpu::Image& resolved, const SparkLight& sparks,
                                     const Exposure& exposure, const gpu::Image& target);
  void finish(const FrameContext& frame, const gpu::Image& resolved, const Exposure& exposure, ColorTable& colorTable);

  /// Encoded as sRGB, with premultiplied alpha.
  [[nodiscard]] const gpu::Image& picture() const { return picture_; }

 private:
  AntiAliaser antiAliaser_, coverageAntiAliaser_;
  Bloom bloom_;
  gpu::Image coverage_, picture_;
  const gpu::Image* resolvedCoverage_ = nullptr;
};

}  // namespace sconce::render

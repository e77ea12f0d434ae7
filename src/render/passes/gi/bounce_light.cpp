#include "render/passes/gi/bounce_light.hpp"

#include <algorithm>
#include <iterator>

namespace sconce::render {
namespace {

/// The gather's rays must fit. Room for the glossy reflections too spares a second round of the queue, whose fixed cost
/// matters unless the picture is large.
VkDeviceSize queueCapacity(uvec2 room) {
  constexpr VkDeviceSize kLongRound = 1 << 20;
  const VkDeviceSize gather = FinalGather::maxRays(room);
  return std::max(gather, std::min<VkDeviceSize>(gather + squareCount(room, 2), kLongRound));
}

}  // namespace

BounceLight::BounceLight(gpu::Device& device, uvec2 size, uvec2 room, bool tracesPaths)
    : cache_(device, size, room),
      rays_(device, queueCapacity(room)),
      gather_(device, room),
      reflections_(device, room) {
  if (tracesPaths) paths_.emplace(device, room);
}

std::vector<Shader> BounceLight::shadersFor(uint32_t features) {
  std::vector<Shader> shaders;
  for (const auto shadersOfPart :
       {ReflectionPass::shadersFor, RayQueue::shadersFor, FinalGather::shadersFor, IrradianceCache::shadersFor})
    std::ranges::move(shadersOfPart(features), std::back_inserter(shaders));
  return shaders;
}

void BounceLight::begin(const FrameContext& frame, const GpuScene& scene) {
  emptied_ = cache_.begin(frame, scene);
  if (!emptied_) cache_.renew(frame, scene);
}

void BounceLight::aim(const FrameContext& frame, const LitScene& lit, const GBuffer& gbuffer,
                      const std::function<void()>& lookUp) {
  // An empty cache is filled in three updates: the cells at the first hits, those at hits that cannot see the first
  // anchors, and those that their links hit.
  constexpr int kSeedings = 2;
  for (int i = 0; emptied_ && i < kSeedings; ++i) {
    gather_.seed(frame, lit, cache_, gbuffer);
    lookUp();
    cache_.renew(frame, lit.scene);
    cache_.light(frame, lit);
    cache_.bounce(frame, lit);
  }
  if (emptied_) cache_.renew(frame, lit.scene);
  cache_.light(frame, lit);
  if (paths_) return;
  const bool afresh = emptied_ || !frame.historyValid;
  gather_.aim(frame, lit, cache_, rays_, gbuffer, afresh);
  reflections_.aim(frame, lit, rays_, gbuffer, afresh);
}

void BounceLight::trace(const FrameContext& frame, const LitScene& lit) {
  constexpr int kSettlingSweeps = 12;
  cache_.bounce(frame, lit, emptied_ ? kSettlingSweeps : 0);
  if (paths_) return;
  frame.commands.pass("gather rays");
  rays_.light(frame, lit, cache_);
}

void BounceLight::add(const FrameContext& frame, const LitScene& lit, const GBuffer& gbuffer,
                      const gpu::Image& radiance) {
  if (paths_) return paths_->run(frame, lit, gbuffer, radiance);
  reflections_.collect(frame, lit, rays_, gbuffer);
  gather_.add(frame, lit, cache_, rays_, gbuffer, radiance);
  reflections_.add(frame, lit, cache_, rays_, gather_.maxRaysIn(frame), gbuffer, radiance);
  if (frame.settings.debug == DebugView::kGiCells) {
    frame.dispatch({"passes/gi/show_cells.comp", {kFeatureMaskedCasters}}, frame.tiles(),
                   {lit, cache_, gbuffer, {kBindingRadiance, radiance}});
  }
}

}  // namespace sconce::render

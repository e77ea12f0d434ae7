#include "render/shadows/virtual_shadow_maps.hpp"

#include <algorithm>
#include <cstddef>

namespace sconce::render {
namespace {

/// Texels. `planeTolerance` allows for it.
constexpr float kToleratedCasterError = 0.2F;

constexpr uint32_t kElementsPerPage = kPageTexels / 2;  // Along a side.
constexpr uint32_t kMaxJobsPerPage = 6;
/// Up to this many dynamic casters, testing each is faster than walking the octree.
constexpr std::size_t kMaxListedDynamicCasters = 2048;

uint32_t rowsOf(const AtlasShape& shape) {
  return std::max(gpu::divideRoundingUp(shape.pageCount + shape.staticCacheCount, kAtlasColumns), 1U);
}

Shader countShader(uint32_t features) { return {"shadows/count_pages.comp", {features & kFeatureSuns}}; }

Shader allocateShader(uint32_t features) { return {"shadows/allocate_pages.comp", {features & kFeatureCrowds}}; }

Shader drawShader(uint32_t features) {
  return {"shadows/draw_pages.comp", {features & (kFeatureSuns | kFeatureMaskedCasters)}};
}

Shader spillShader(uint32_t features) { return {"shadows/draw_spills.comp", drawShader(features).constants}; }
Shader mergeShader(uint32_t features) { return {"shadows/merge_spills.comp", {features & kFeatureSuns}}; }

}  // namespace

AtlasShape atlasShapeFor(int megabytes) {
  constexpr uint64_t kBookkeepingBytes = sizeof(Page) + 4 * kSpareLists + kMaxJobsPerPage * sizeof(ShadowJob);
  const uint64_t affordable = (static_cast<uint64_t>(megabytes) << 20) / (kPageBytes + kBookkeepingBytes);
  // The atlas is made of whole rows, of 1 MB each.
  const auto total =
      static_cast<uint32_t>(std::min<uint64_t>(affordable, kMaxAtlasPages)) / kAtlasColumns * kAtlasColumns;
  return {total - total / 8, total / 8};
}

VirtualShadowMaps::VirtualShadowMaps(gpu::Device& device, int megabytes)
    : megabytes_(megabytes),
      shape_(atlasShapeFor(megabytes)),
      atlas_(device,
             {VK_FORMAT_R32G32_UINT, megabytes > 0 ? kAtlasColumns * kElementsPerPage : kElementsPerPage,
              rowsOf(shape_) * kElementsPerPage},
             "the shadow atlas"),
      pages_(device, sizeof(Page) * shape_.pageCount, "shadow pages"),
      staticCache_(device, sizeof(StaticCachePage) * shape_.staticCacheCount, "the shadows' static cache"),
      spares_(device, VkDeviceSize{4} * kSpareLists * shape_.pageCount, "spare shadow pages"),
      jobs_(device, sizeof(ShadowJob) * kMaxJobsPerPage * shape_.pageCount, "shadow jobs"),
      table_(device, megabytes > 0 ? sizeof(PageEntry) << kPageTableBits : 0, "the shadow page table"),
      requests_(device, megabytes > 0 ? sizeof(uint32_t) << kPageTableBits : 0, "shadow requests"),
      work_(device, sizeof(ShadowWork), "shadow counters"),
      spills_(device, megabytes > 0 ? sizeof(Spills) : 0, "spilt clusters"),
      spillLayers_(device,
                   sizeof(uint32_t) * kPageTexels * kPageTexels * std::min(shape_.pageCount / 16, kMaxSpillLayers),
                   "spilt depth") {}

void PageRequests::bindTo(gpu::Bindings& bindings) const {
  bindings.add({{kBindingPageTable, table},
                {kBindingPageRequests, requests},
                {kBindingShadowWork, work},
                {kBindingLightShadows, history.lights.buffer()},
                {kBindingMarkedLights, history.markedLights.buffer()},
                reachMaps});
}

void ShadowMaps::bindTo(gpu::Bindings& bindings) const {
  bindings.add({{kBindingShadowAtlas, atlas},
                {kBindingPageTable, table},
                {kBindingPages, pages},
                {kBindingLightShadows, lights},
                reachMaps});
}

std::vector<Shader> VirtualShadowMaps::shadersFor(uint32_t features) {
  return {drawShader(features), spillShader(features), mergeShader(features), countShader(features),
          allocateShader(features)};
}

void VirtualShadowMaps::clearIfNew(gpu::Commands& commands) {
  if (lastFrame_ != 0) return;
  commands.fill(pages_, 0);
  commands.fill(staticCache_, 0);
  commands.fill(spillLayers_, 0);
}

PageRequests VirtualShadowMaps::beginMarking(const FrameContext& frame, const GpuScene& scene, ShadowHistory& history,
                                             const ReachMaps& reachMaps) {
  gpu::Commands& commands = frame.commands;
  history.budgetLevel.reserve(commands, sizeof(uint32_t));
  history.lights.reserve(commands, sizeof(LightShadow) * scene.lights.size());
  history.markedLights.reserve(commands, sizeof(uint32_t) * scene.lights.size());
  clearIfNew(commands);
  if ((frame.features & kFeatureShadows) != 0) {
    commands.fill(table_, 0);
    commands.fill(work_, 0);
  }
  return {table_, requests_, work_, history, reachMaps};
}

ShadowMaps VirtualShadowMaps::render(const FrameContext& frame, const GpuScene& scene, const PageRequests& requests) {
  const ShadowMaps maps{atlas_, table_, pages_, requests.history.lights.buffer(), requests.reachMaps};
  if ((frame.features & kFeatureShadows) == 0) return maps;
  const gpu::Bindings bindings{scene,
                               requests,
                               maps,
                               {kBindingStaticCache, staticCache_},
                               {kBindingSparePages, spares_},
                               {kBindingShadowJobs, jobs_},
                               {kBindingSpills, spills_},
                               {kBindingSpillLayers, spillLayers_},
                               {kBindingBudgetLevel, requests.history.budgetLevel.buffer()}};
  assignPages(frame, scene, bindings);
  drawPages(frame, scene, bindings);
  return maps;
}

void VirtualShadowMaps::assignPages(const FrameContext& frame, const GpuScene& scene, const gpu::Bindings& bindings) {
  frame.commands.pass("shadow paging");
  frame.dispatch(countShader(frame.features), groupsFor(kRequestThreads), bindings, shape_);
  frame.dispatch("shadows/fit_pages.comp", gpu::Groups{}, bindings, shape_);

  // If a frame skipped this pass, its changes are lost, so all pages are dropped.
  const uint32_t version = scene.instances.casters().version();
  const bool dropAll = std::exchange(castersSeen_, version) + 1 != version || !frame.settings.shadowCache;
  lastFrame_ = frame.data.number;
  const std::span<const ShadowEvent> events = events_.of(scene.instances.casters().changes());
  const gpu::Staged eventBlock = frame.commands.stage(kEventListLength * sizeof(ShadowEvent));
  std::ranges::copy(events, eventBlock.as<ShadowEvent>().begin());
  frame.dispatch("shadows/keep_pages.comp", groupsFor(shape_.pageCount), {bindings, {kBindingShadowEvents, eventBlock}},
                 KeepPagesPush{shape_, static_cast<uint32_t>(events.size()), dropAll});
  frame.dispatch(allocateShader(frame.features), groupsFor(kRequestThreads), bindings, shape_);
}

void VirtualShadowMaps::drawPages(const FrameContext& frame, const GpuScene& scene, const gpu::Bindings& bindings) {
  gpu::Commands& commands = frame.commands;
  commands.pass("shadow drawing");
  const auto draw = [&](const gpu::Pipeline& pipeline, std::span<const uint32_t> casters, uint32_t effect) {
    const bool listed = casters.size() <= kMaxListedDynamicCasters;
    const auto count = static_cast<uint32_t>(casters.size());
    const gpu::Buffer& list = listedCasters_.assign(commands, casters.first(listed ? count : 0));
    frame.dispatchInSlices(pipeline, gpu::IndirectGroups{work_}, {bindings, {kBindingListedCasters, list}},
                           DrawPagesPush{scene.source.instanceTree.root, listed ? count : kNone, effect,
                                         frame.settings.lod ? kToleratedCasterError : 0});
  };
  draw(frame.pipelines(drawShader(frame.features)), scene.instances.casters().instances(), 0);
  frame.dispatch(spillShader(frame.features), gpu::IndirectGroups{work_, offsetof(ShadowWork, chunkGroups)}, bindings);
  frame.dispatch(mergeShader(frame.features), gpu::IndirectGroups{work_, offsetof(ShadowWork, spiltPageGroups)},
                 bindings);

  effects_.update(frame.pipelines, scene.effects);
  effects_.forEachInUse(scene.effects, [&](const GpuEffect& effect, const gpu::Pipeline& pipeline) {
    const auto count = static_cast<std::ptrdiff_t>(std::min(effect.instances.size(), kMaxListedDynamicCasters + 1));
    draw(pipeline, std::vector(effect.instances.begin(), std::next(effect.instances.begin(), count)), effect.number);
  });
}

gpu::Image VirtualShadowMaps::show(gpu::Commands& commands, Pipelines& pipelines, const GpuScene& scene) {
  gpu::Image picture(commands.device(), {VK_FORMAT_R8G8B8A8_UNORM, atlas_.desc().width, atlas_.desc().height},
                     "the picture of the shadow atlas");
  clearIfNew(commands);
  commands.dispatch(pipelines("shadows/show_atlas.comp"), groupsOver(picture),
                    {scene,
                     {kBindingShadowAtlas, atlas_},
                     {kBindingPages, pages_},
                     {kBindingStaticCache, staticCache_},
                     {kBindingAtlasPicture, picture}},
                    ShowAtlasPush{shape_, lastFrame_});
  return picture;
}

}  // namespace sconce::render

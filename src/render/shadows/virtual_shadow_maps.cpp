#include "render/shadows/virtual_shadow_maps.hpp"

#include <algorithm>

namespace sconce::render {
namespace {

constexpr uint32_t kElementsPerPage = kPageTexels / 2;  // Along a side.
constexpr uint32_t kMaxJobsPerPage = 6;
/// Up to this many dynamic casters, a page tests each sooner than it would walk the octree.
constexpr std::size_t kMaxListedDynamicCasters = 2048;

uint32_t rowsOf(const AtlasShape& shape) {
  return std::max(gpu::divideRoundingUp(shape.pageCount + shape.staticCacheCount, kAtlasColumns), 1U);
}

const gpu::Pipeline& countPipeline(Pipelines& pipelines, uint32_t features) {
  return pipelines("shadows/count_pages.comp", {features & (kFeatureSuns | kFeatureSoftShadows)});
}

const gpu::Pipeline& drawPipeline(Pipelines& pipelines, uint32_t features) {
  return pipelines("shadows/draw_pages.comp", {features & (kFeatureSuns | kFeatureMaskedCasters)});
}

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
      atlas_(device, {VK_FORMAT_R32G32_UINT, megabytes > 0 ? kAtlasColumns * kElementsPerPage : kElementsPerPage,
                      rowsOf(shape_) * kElementsPerPage}),
      pages_(device, sizeof(Page) * shape_.pageCount, "shadow pages"),
      staticCache_(device, sizeof(StaticCachePage) * shape_.staticCacheCount, "shadow backings"),
      spares_(device, VkDeviceSize{4} * kSpareLists * shape_.pageCount, "spare shadow pages"),
      jobs_(device, sizeof(ShadowJob) * kMaxJobsPerPage * shape_.pageCount, "shadow jobs"),
      table_(device, megabytes > 0 ? sizeof(PageEntry) << kPageTableBits : 0, "the shadow page table"),
      requests_(device, megabytes > 0 ? sizeof(uint32_t) << kPageTableBits : 0, "shadow requests"),
      work_(device, sizeof(ShadowWork), "shadow counters") {}

void VirtualShadowMaps::prepare(Pipelines& pipelines, uint32_t features) {
  countPipeline(pipelines, features);
  drawPipeline(pipelines, features);
}

void VirtualShadowMaps::bind(gpu::Commands& commands) {
  commands.bind(kSlotShadowAtlas, atlas_);
  commands.bind(kSlotShadowPages, pages_);
  commands.bind(kSlotShadowStaticCache, staticCache_);
  commands.bind(kSlotShadowSparePages, spares_);
  commands.bind(kSlotShadowJobs, jobs_);
  commands.bind(kSlotShadowTable, table_);
  commands.bind(kSlotShadowRequests, requests_);
  commands.bind(kSlotShadowWork, work_);
  if (lastFrame_ == 0) {
    commands.fill(pages_, 0);
    commands.fill(staticCache_, 0);
  }
}

void VirtualShadowMaps::begin(const FrameContext& frame) {
  bind(frame.commands);
  if ((frame.features & kFeatureShadows) == 0) return;
  frame.commands.fill(table_, 0);
  frame.commands.fill(work_, 0);
}

void VirtualShadowMaps::update(const FrameContext& frame, const gpu::Buffer& budgetLevel) {
  if ((frame.features & kFeatureShadows) == 0) return;
  gpu::Commands& commands = frame.commands;
  constexpr gpu::Groups kRequestGroups{kRequestThreads / 256};
  commands.pass("shadow paging");
  commands.bind(kSlotLocal0, budgetLevel);
  commands.dispatch(countPipeline(frame.pipelines, frame.features), kRequestGroups, shape_);
  commands.dispatch(frame.pipelines("shadows/fit_pages.comp"), {}, shape_);

  // A frame that passed without this pass took its events with it.
  const bool dropAll = !frame.settings.shadowCache || lastFrame_ + 1 != frame.data.number;
  lastFrame_ = frame.data.number;
  const CasterEvents& casters = frame.gpuScene.instances.casters();
  const std::span<const ShadowEvent> events = casters.events();
  const gpu::Staged eventBlock = commands.stage(kMaxShadowEvents * sizeof(ShadowEvent));
  std::ranges::copy(events, eventBlock.as<ShadowEvent>().begin());
  commands.bind(kSlotLocal0, eventBlock);
  commands.dispatch(frame.pipelines("shadows/keep_pages.comp"), {gpu::divideRoundingUp(shape_.pageCount, 256)},
                    uvec4(shape_.pageCount, shape_.staticCacheCount, events.size(), dropAll));
  commands.dispatch(frame.pipelines("shadows/allocate_pages.comp"), kRequestGroups, shape_);

  commands.pass("shadow drawing");
  frame.gpuScene.instanceTree.bind(commands);
  draw(frame, drawPipeline(frame.pipelines, frame.features), casters.dynamicCasters(), 0);
  for (const auto& [program, effect] : frame.gpuScene.effects.effects()) {
    if (!effect.shadow || effect.instances.empty()) continue;
    const auto count = static_cast<std::ptrdiff_t>(std::min(effect.instances.size(), kMaxListedDynamicCasters + 1));
    const std::vector<uint32_t> instances(effect.instances.begin(), std::next(effect.instances.begin(), count));
    draw(frame, effect.shadow, instances, effect.number);
  }
}

void VirtualShadowMaps::draw(const FrameContext& frame, const gpu::Pipeline& pipeline,
                             std::span<const uint32_t> dynamicCasters, uint32_t effect) {
  const bool listed = dynamicCasters.size() <= kMaxListedDynamicCasters;
  const auto count = static_cast<uint32_t>(dynamicCasters.size());
  frame.commands.bind(kSlotLocal0, dynamicCasters_.assign(frame.commands, dynamicCasters.first(listed ? count : 0)));
  frame.commands.dispatchIndirect(pipeline, work_, 0,
                                  std::array{frame.scene.instanceTree.root, listed ? count : kNone, effect});
}

gpu::Image VirtualShadowMaps::show(gpu::Commands& commands, Pipelines& pipelines) {
  gpu::Image picture(commands.device(), {VK_FORMAT_R8G8B8A8_UNORM, atlas_.desc().width, atlas_.desc().height});
  bind(commands);
  commands.bind(kSlotLocal0, picture, VK_NULL_HANDLE, 0);
  commands.dispatch(pipelines("shadows/show_atlas.comp"), {picture.desc().width / 16, picture.desc().height / 16},
                    std::array{shape_.pageCount, shape_.staticCacheCount, lastFrame_});
  return picture;
}

}  // namespace sconce::render

#include "render/gi/irradiance_cache.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstddef>

#include "render/common/quality.hpp"

namespace sconce::render {
namespace {

/// Metres that the eye may move from the origin of cache space before that is moved, to keep floats precise.
constexpr float kOriginReach = 512;
constexpr float kOriginStep = 1 << kOriginStepLevel;

constexpr float kMinCellsPerRadian = 5;

float cellsPerRadianFor(uvec2 pictureSize, uvec2 drawnSize) {
  const auto height = static_cast<float>(pictureSize.y);
  const float atFullScale = std::min(0.55F * std::sqrt(height), 12.F);
  return std::max(atFullScale * std::sqrt(static_cast<float>(drawnSize.y) / height), kMinCellsPerRadian);
}

uint32_t capacityFor(float cellsPerRadian) {
  return std::min(std::bit_ceil(static_cast<uint32_t>(900 * cellsPerRadian * cellsPerRadian)), 1U << kCellBits);
}

Shader testLightsShader(uint32_t features) {
  return {"gi/test_lights.comp", {IrradianceCache::featuresOfHits(features)}};
}
Shader linksShader(uint32_t features) {
  return {"gi/trace_links.comp", {features & (kFeatureMaskedCasters | kFeatureTints)}};
}
Shader aimShader(uint32_t features) {
  return {"gi/aim_at_emitters.comp", {features & (kFeatureMaskedCasters | kFeatureTints)}};
}
Shader lightCellsShader(uint32_t features) {
  return {"gi/light_cells.comp", {features & (kFeatureSuns | kFeatureSources | kFeaturePatterns)}};
}
Shader sweepShader(uint32_t sweep) { return {"gi/sweep_links.comp", {0, sweep}}; }

}  // namespace

IrradianceCache::IrradianceCache(gpu::Device& device, uvec2 pictureSize, uvec2 room)
    : data_{.capacity = capacityFor(cellsPerRadianFor(pictureSize, room)),
            .cellsPerRadian = cellsPerRadianFor(pictureSize, room)},
      work_(device, sizeof(CacheWork) + sizeof(CellClaim) * data_.capacity / 4, "claims for cells"),
      table_(device, sizeof(uint32_t) * kTableRuns * data_.capacity, "the table of cells"),
      cells_(device, sizeof(GiCell) * data_.capacity, "cells"),
      light_(device, sizeof(vec4) * kPlaneCount * data_.capacity, "the light of cells"),
      links_(device, sizeof(uint32_t) * kLinkWords * data_.capacity, "the links of cells"),
      queues_(device, sizeof(uint32_t) * kSlotQueues * data_.capacity, "queues of cells") {}

uint32_t IrradianceCache::featuresOfHits(uint32_t features) {
  return features &
         (kFeatureShadows | kFeatureSuns | kFeatureSources | kFeatureMaskedCasters | kFeatureTints | kFeaturePatterns);
}

std::vector<Shader> IrradianceCache::shadersFor(uint32_t features) {
  return {linksShader(features),          aimShader(features),
          testLightsShader(features),     lightCellsShader(features),
          sweepShader(kSweepFirstBounce), sweepShader(kSweepPrediction),
          sweepShader(kSweepRelaxation)};
}

void IrradianceCache::bindTo(gpu::Bindings& bindings) const {
  bindings.add({{kBindingCache, published_},
                {kBindingCacheWork, work_},
                {kBindingCellTable, table_},
                {kBindingCells, cells_},
                {kBindingCellLight, light_}});
}

void IrradianceCache::count(gpu::Commands& commands, const gpu::Buffer& counters) const {
  commands.copy(work_, counters, sizeof(GiCounts), offsetof(CacheWork, counts), offsetof(Counters, gi));
  commands.fill(work_, 0, offsetof(CacheWork, counts) + offsetof(GiCounts, rays), sizeof(uint32_t));
}

void IrradianceCache::publish(gpu::Commands& commands) {
  published_ = commands.stage(std::span<const CacheData>(&data_, 1));
}

void IrradianceCache::noteNewLights(const FrameContext& frame, const GpuScene& scene) {
  const auto newLights = scene.lights.newLightsAfter(lastFrame_);
  const bool few = newLights && newLights->size() <= kMaxNewLights;
  data_.newLightCount = few ? 0 : 1;
  data_.newLights[0] = {0, 0, 0, std::numeric_limits<float>::infinity()};
  if (!few) return;
  for (const auto& [when, ball] : *newLights)
    data_.newLights[data_.newLightCount++] = {ball.center - frame.data.eye, ball.radius};
}

void IrradianceCache::nominateEmitters(const FrameContext& frame, const GpuScene& scene, bool all) {
  constexpr uint32_t kInstancesPerFrame = 16384;
  const auto count = static_cast<uint32_t>(scene.source.instances.size());
  const uint32_t first = all || nominated_ >= count ? 0 : nominated_;
  nominated_ = all ? count : std::min(first + kInstancesPerFrame, count);
  frame.commands.pass("irradiance cache");
  frame.dispatch("gi/nominate_emitters.comp", groupsFor(nominated_ - first), {scene, *this},
                 NominatePush{first, nominated_});
}

bool IrradianceCache::begin(const FrameContext& frame, const GpuScene& scene) {
  constexpr float kNearestMetres = 1.5F;
  constexpr uint32_t kLastUpdate = 1U << 31;
  const FrameData& view = frame.data;
  const bool emptied = !frame.sameShot || data_.update == 0 || data_.update > kLastUpdate ||
                       glm::distance(view.eye, origin_) > 2 * kOriginReach;
  data_.shift = vec3(0);
  if (emptied) {
    origin_ = glm::round(view.eye);
    data_.steps = uvec3(0);
    data_.update = 1;
    frame.commands.fill(table_, 0);
    const CacheWork idle{{kEmptyQueue, kEmptyQueue, kEmptyQueue, kEmptyQueue, kEmptyQueue}};
    frame.commands.copy(frame.commands.stage(std::span(&idle, 1)), work_);
  } else if (glm::distance(view.eye, origin_) > kOriginReach) {
    const vec3 steps = glm::round((view.eye - origin_) / kOriginStep);
    data_.shift = steps * kOriginStep;
    data_.steps += uvec3(glm::ivec3(steps));
    origin_ += data_.shift;
  }
  // Cells follow the render scale, but slowly, so that few are replaced at once.
  constexpr float kLargestChange = 1.005F;
  const float wanted = cellsPerRadianFor(view.pictureSize, view.size), now = data_.cellsPerRadian;
  data_.cellsPerRadian = emptied ? wanted : std::clamp(wanted, now / kLargestChange, now * kLargestChange);
  data_.eye = view.eye - origin_;
  data_.refreshPeriod = bouncePaceOf(frame.settings).refreshPeriod;
  data_.nearest = view.orthographic != 0 ? 0.7F * view.pixelSize * static_cast<float>(view.size.y) : kNearestMetres;
  noteNewLights(frame, scene);
  lastFrame_ = view.number;
  publish(frame.commands);
  if (scene.materials.anyGlows()) nominateEmitters(frame, scene, emptied);
  return emptied;
}

gpu::Bindings IrradianceCache::bindingsOfUpdate(const gpu::Bindings& inputs) const {
  return {inputs, *this, {kBindingCellLinks, links_}, {kBindingCellQueues, queues_}};
}

void IrradianceCache::renew(const FrameContext& frame, const GpuScene& scene) {
  frame.commands.pass("irradiance cache");
  ++data_.update;
  publish(frame.commands);
  data_.newLightCount = 0;
  const gpu::Bindings bindings = bindingsOfUpdate({scene});
  frame.dispatch("gi/adopt_cells.comp", queue(offsetof(CacheQueues, claims)), bindings);
  frame.dispatch("gi/fit_cells.comp", gpu::Groups{}, bindings);
  frame.dispatch("gi/age_cells.comp", groupsFor(data_.capacity), bindings);
  frame.dispatch("gi/choose_lights.comp", queue(offsetof(CacheQueues, lightChoices)), bindings);
}

void IrradianceCache::light(const FrameContext& frame, const LitScene& lit) {
  frame.commands.pass("irradiance cache");
  const gpu::Bindings bindings = bindingsOfUpdate({lit});
  frame.dispatch(testLightsShader(frame.features), queue(offsetof(CacheQueues, lightTests)), bindings);
  frame.dispatch(lightCellsShader(frame.features), queue(offsetof(CacheQueues, cells)), bindings);
}

void IrradianceCache::bounce(const FrameContext& frame, const LitScene& lit, int furtherSweeps) {
  frame.commands.pass("irradiance cache");
  const gpu::Bindings bindings = bindingsOfUpdate({lit});
  frame.dispatch(linksShader(frame.features), queue(offsetof(CacheQueues, links)), bindings);
  if (lit.scene.materials.anyGlows())
    frame.dispatch(aimShader(frame.features), queue(offsetof(CacheQueues, links)), bindings);

  const auto sweep = [&](uint32_t kind, uint32_t source, uint32_t target) {
    frame.dispatch(sweepShader(kind), queue(offsetof(CacheQueues, cells)), bindings, SweepPush{source, target});
  };
  sweep(kSweepFirstBounce, kPlaneDirect, kPlaneFirstBounce);
  sweep(kSweepPrediction, kPlaneFirstBounce, kPlaneScratch);
  sweep(kSweepRelaxation, kPlaneScratch, kPlaneIndirect);
  for (int i = 0; i < furtherSweeps; i += 2) {
    sweep(kSweepRelaxation, kPlaneIndirect, kPlaneScratch);
    sweep(kSweepRelaxation, kPlaneScratch, kPlaneIndirect);
  }
}

}  // namespace sconce::render

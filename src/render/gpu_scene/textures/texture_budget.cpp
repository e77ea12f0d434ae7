#include "render/gpu_scene/textures/texture_budget.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

namespace sconce::render {
namespace {

void noteProminence(const Aabb& bounds, const glm::vec3& eye, const Frustum& frustum, float& most) {
  // What is behind the eye may be in view a moment later, so it loses only three mip levels more.
  constexpr float kUnseenShare = 1.F / 8, kMinDistance = 0.25F;
  const float distance = std::max(glm::distance(eye, glm::clamp(eye, bounds.min, bounds.max)), kMinDistance);
  const float prominence = glm::length(bounds.halfSize()) / distance * (frustum.touches(bounds) ? 1 : kUnseenShare);
  most = std::max(most, prominence);
}

void noteProminence(const InstanceRecord& instance, const glm::vec3& eye, const Frustum& frustum,
                    std::vector<float>& byMaterial) {
  if (instance.drawn) noteProminence(instance.bounds, eye, frustum, byMaterial[instance.material]);
}

void noteDecals(const SceneData& scene, const glm::vec3& eye, const Frustum& frustum, std::vector<float>& byMaterial) {
  for (const DecalRecord& decal : scene.decals) {
    if (decal.shown) noteProminence(boundsOfBox(decal.world), eye, frustum, byMaterial[decal.material]);
  }
}

}  // namespace

bool MaterialSurvey::advance(const SceneData& scene, const glm::vec3& eye, const Frustum& frustum) {
  constexpr std::size_t kFrameInstances = 8192, kMinRoundFrames = 8;
  const std::size_t count = scene.instances.size();
  gathered_.resize(scene.materials.size());
  for (std::size_t i = 0; i < std::min(count, kFrameInstances); ++i)
    noteProminence(scene.instances[visited_++ % count], eye, frustum, gathered_);
  if (++frames_ < kMinRoundFrames || visited_ < count) return false;
  noteDecals(scene, eye, frustum, gathered_);
  known_.swap(gathered_);
  gathered_.clear();
  visited_ = frames_ = 0;
  return true;
}

void MaterialSurvey::complete(const SceneData& scene, const glm::vec3& eye, const Frustum& frustum) {
  known_.resize(scene.materials.size());
  for (const InstanceRecord& instance : scene.instances) noteProminence(instance, eye, frustum, known_);
  noteDecals(scene, eye, frustum, known_);
}

std::vector<std::uint32_t> fitBudget(std::span<const BudgetItem> items, std::uint64_t budgetBytes) {
  constexpr float kHeldBonus = 1.5F;  // Hysteresis, so that two textures do not evict each other in turn.
  constexpr float kMinNeed = 1e-12F;
  std::vector<std::tuple<float, std::uint32_t, std::size_t>> levels;  // Need, level and item.
  std::uint64_t total = 0;
  for (std::size_t i = 0; i < items.size(); ++i) {
    total += items[i].bytes[0];
    for (std::uint32_t level = 0; level + 1 < items[i].bytes.size(); ++level) {
      const float need = std::ldexp(std::max(items[i].need, kMinNeed), static_cast<int>(level));
      levels.emplace_back(level >= items[i].firstLevel ? kHeldBonus * need : need, level, i);
    }
  }
  std::ranges::sort(levels);
  std::vector<std::uint32_t> firstLevels(items.size());
  for (const auto& [need, level, item] : levels) {
    if (total <= budgetBytes) break;
    total -= items[item].bytes[level] - items[item].bytes[level + 1];
    firstLevels[item] = level + 1;
  }
  return firstLevels;
}

}  // namespace sconce::render

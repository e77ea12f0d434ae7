#include "render/gpu_scene/decal_table.hpp"

#include <algorithm>
#include <cmath>

#include <glm/matrix.hpp>

namespace sconce::render {
namespace {

GpuDecal describeDecal(const DecalRecord& record) {
  const glm::mat3 linear(record.world);
  if (!record.shown || !std::isnormal(glm::determinant(linear))) return {};
  const glm::mat3 inverse = glm::inverse(linear);
  const DecalDesc& desc = record.desc;
  return {glm::transpose(Affine(inverse[0], inverse[1], inverse[2], record.world[3])),
          {desc.color, desc.normal, desc.roughness, desc.emission},
          {std::cos(desc.fadeStart), std::cos(desc.fadeEnd)},
          static_cast<float>(std::min(record.end(), 1e30)),
          std::max(desc.fadeSeconds, 1e-6F),
          desc.opacity,
          record.material,
          desc.layers,
          desc.wraps};
}

}  // namespace

uint64_t DecalTable::firstKept(const SceneData& scene) {
  if (dropped_ == 0) return 0;
  serials_.clear();
  for (const uint32_t index : scene.decalOrder) serials_.push_back(scene.decals[index].serial);
  const auto lastDropped = serials_.begin() + (dropped_ - 1);
  std::ranges::nth_element(serials_, lastDropped);
  return *lastDropped + 1;
}

void DecalTable::update(const Uploader& uploader, const SceneData& scene, const ChangedSet& changed,
                        const ChangedSet& withheldMaterials) {
  for (const uint32_t index : changed.indices()) table_.set(index, describeDecal(scene.decals[index]));
  if (!changed.indices().empty()) table_.upload(uploader);
  if (std::exchange(orderVersion_, scene.decalOrderVersion) == scene.decalOrderVersion && !stale_) return;

  const auto alive = static_cast<uint32_t>(scene.decalOrder.size());
  dropped_ = alive - std::min(alive, budget_);
  listed_ = scene.decalOrder;
  stale_ = !withheldMaterials.indices().empty();
  if (const uint64_t first = firstKept(scene); first > 0 || stale_) {
    std::erase_if(listed_, [&](uint32_t index) {
      return scene.decals[index].serial < first || withheldMaterials.contains(scene.decals[index].material);
    });
  }
  if (!listed_.empty()) order_.assign<uint32_t>(uploader.commands, listed_);
}

}  // namespace sconce::render

#pragma once

#include <span>
#include <vector>

#include "scene/scene_data.hpp"

namespace sconce::render {

/// Finds how large each material's instances appear, with a bounded share of the scene in each frame.
class MaterialSurvey {
 public:
  /// Returns whether a round has ended. A round has several frames, so that all views of a renderer count.
  bool advance(const SceneData& scene, const glm::vec3& eye, const Frustum& frustum);
  /// Looks at all instances at once.
  void complete(const SceneData& scene, const glm::vec3& eye, const Frustum& frustum);

  /// Size over distance, and less for what is out of view. 0 if nothing is drawn with it.
  [[nodiscard]] float prominence(std::uint32_t material) const {
    return material < known_.size() ? known_[material] : 0;
  }

 private:
  std::vector<float> known_, gathered_;  // By material: from the last round, and in this one.
  std::size_t visited_ = 0, frames_ = 0;
};

/// A texture that could do with fewer levels.
struct BudgetItem {
  std::vector<std::uint64_t> bytes;  ///< With each level as its finest, for as far as it may be reduced.
  float need = 0;                    ///< Of its first level: prominence over the texels along its side.
  std::uint32_t firstLevel = 0;      ///< The finest that it has now.
};

/// Each item's finest level, such that the levels that are needed least are left out until the rest fit.
std::vector<std::uint32_t> fitBudget(std::span<const BudgetItem> items, std::uint64_t budgetBytes);

}  // namespace sconce::render

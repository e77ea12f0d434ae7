#pragma once

#include "scene/octree.hpp"
#include "scene/scene_data.hpp"

namespace sconce {

/// Finds the emissive instances that depict an area light, so that their light is not counted twice.
class LightMeshes {
 public:
  LightMeshes(SceneData& data, ChangeLog& changes, const Octree& instanceTree)
      : data_(data), changes_(changes), instanceTree_(instanceTree) {}

  /// Brings `showsALight` up to date with the changes, and adds to them.
  void resolve();

 private:
  /// A box a little larger than a light.
  struct LightBox {
    glm::vec3 center{0}, halfSize{0};
    glm::mat3 axes{1};
    bool operator==(const LightBox&) const = default;
  };

  /// Returns whether the light's box has changed.
  bool refit(std::uint32_t light);
  [[nodiscard]] bool liesInALight(const InstanceRecord& instance) const;

  SceneData& data_;
  ChangeLog& changes_;
  const Octree& instanceTree_;
  std::vector<LightBox> lightBoxes_;  ///< By light, as far as the last area light.
  OctreeLayout layout_;
  OctreeChanges treeChanges_;
  Octree tree_{layout_, treeChanges_};
  ChangedSet enclosed_;  ///< Instances that lie in one, emissive or not.
};

}  // namespace sconce

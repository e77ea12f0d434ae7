#pragma once

#include "render/gpu_scene/scene_types.h"
#include "render/gpu_scene/table.hpp"
#include "scene/scene_data.hpp"

namespace sconce::render {

/// Keeps the GPU's lights up to date, and decides which changes spoil a light's cached shadow.
class LightTable {
 public:
  /// Returns how many were uploaded.
  uint32_t update(const Uploader& uploader, const SceneData& scene, ChangeLog& log, const vec3& eye);
  /// Whether the coming update casts shadows that do not follow gradually from the last ones.
  [[nodiscard]] bool castsAnew(const SceneData& scene, const ChangedSet& changed) const;

  [[nodiscard]] const gpu::Buffer& buffer() const { return table_.buffer(); }

  [[nodiscard]] uint32_t size() const { return table_.size(); }
  [[nodiscard]] bool anySoft() const { return softCount_ > 0; }
  /// Whether it is likely that far more lights are in range of some point than can be shaded one by one.
  [[nodiscard]] bool crowded() const;

 private:
  /// All that a light's pages depend on. Colour, intensity and cone are not among it, nor is a spot's direction.
  struct ShadowBasis {
    vec3 origin{0}, sunDirection{0};
    float range = 0;
    uint32_t generation = 0;
    bool operator==(const ShadowBasis&) const = default;
  };
  struct Entry {
    ShadowBasis basis;
    uint32_t version = 0;
    bool casts = false, soft = false, rangeless = false;
  };
  static ShadowBasis basisOf(const LightRecord& light, const ShadowBasis& old, const vec3& eye);

  Table<GpuLight> table_{"lights"};
  std::vector<Entry> entries_;
  int softCount_ = 0, rangelessCount_ = 0;
  ChangedSet crowdedNodes_;  // Of the octree.
};

}  // namespace sconce::render

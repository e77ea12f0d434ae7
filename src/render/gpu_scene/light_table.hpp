#pragma once

#include <optional>

#include "render/gpu_scene/scene_types.h"
#include "render/gpu_scene/table.hpp"
#include "render/gpu_scene/textures/texture_table.hpp"
#include "scene/scene_data.hpp"

namespace sconce::render {

/// Keeps the GPU's lights up to date, and decides which changes invalidate a light's cached shadow.
class LightTable {
 public:
  struct NewLight {
    uint32_t frame;
    Ball reach;
  };

  explicit LightTable(TextureTable& textures) : textures_(textures) {}

  /// A directional light that is no part of the scene. One that does not shine stands for none.
  void setSkySun(const LightRecord& sun) { skySun_ = sun; }
  [[nodiscard]] bool hasSkySun() const { return skySun_.shining; }
  /// Its index is the one after the scene's lights.
  static uint32_t skySunIndex(const SceneData& scene) { return static_cast<uint32_t>(scene.lights.size()); }

  /// Returns how many were uploaded.
  uint32_t update(const Uploader& uploader, const SceneData& scene, ChangeLog& log, const vec3& eye, uint32_t frame);
  /// Whether the coming update casts shadows that do not follow gradually from the last ones.
  [[nodiscard]] bool castsAnew(const SceneData& scene, const ChangedSet& changed) const;
  /// The bounds of each light that has appeared, jumped or become much brighter since that frame; nothing if there were
  /// too many to keep.
  [[nodiscard]] std::optional<std::span<const NewLight>> newLightsAfter(uint32_t frame) const;

  [[nodiscard]] const gpu::Buffer& buffer() const { return table_.buffer(); }

  [[nodiscard]] uint32_t size() const { return table_.size(); }
  [[nodiscard]] bool anySized() const { return sizedCount_ > 0; }
  /// Whether any light has a pattern, or is limited to some layers.
  [[nodiscard]] bool anyFiltered() const { return filteredCount_ > 0; }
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
    float intensity = 0;  // 0 unless it shines.
    bool casts = false, sized = false, rangeless = false, filtered = false;
    std::shared_ptr<const TextureSource> pattern;
  };
  static ShadowBasis basisOf(const LightRecord& light, const ShadowBasis& old, const vec3& eye);
  static bool followsGradually(const ShadowBasis& basis, const ShadowBasis& old);
  void set(uint32_t index, const LightRecord& record, const vec3& eye, uint32_t frame);
  /// Returns the handle of the record's pattern, which the entry then holds.
  uvec2 holdPattern(Entry& entry, const LightRecord& record);
  void updateSkySun(uint32_t index, const vec3& eye, uint32_t frame);
  void noteNewLight(const LightRecord& light, uint32_t frame);

  TextureTable& textures_;
  Table<GpuLight> table_{"lights"};
  std::vector<Entry> entries_;
  LightRecord skySun_{.range = 1}, sentSkySun_ = skySun_;
  std::vector<NewLight> newLights_;
  uint32_t lastUnlistedFrame_ = 0;  // The last frame from which an entry was dropped.
  int sizedCount_ = 0, rangelessCount_ = 0, filteredCount_ = 0;
  ChangedSet crowdedNodes_;  // Of the octree.
};

}  // namespace sconce::render

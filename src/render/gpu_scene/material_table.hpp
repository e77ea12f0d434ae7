#pragma once

#include "render/gpu_scene/draw_state.hpp"
#include "render/gpu_scene/layer_table.hpp"
#include "render/gpu_scene/textures/texture_table.hpp"

namespace sconce::render {

/// What a surface does to the light that meets it.
enum class Shadowing : uint8_t {
  kNone,
  kBlocks,
  kTints,
  kTintsAsABulb,  ///< It glows, and so casts no shadow from a light inside it.
};

/// Keeps the GPU's materials up to date, and lists the changes that affect their instances.
class MaterialTable {
 public:
  void update(const Uploader& uploader, const SceneData& scene, const ChangeLog& log, TextureTable& textures);
  [[nodiscard]] const gpu::Buffer& buffer() const { return table_.buffer(); }
  [[nodiscard]] const LayerTable& layers() const { return layers_; }

  /// As far as the material decides it.
  [[nodiscard]] const DrawState& stateOf(uint32_t material) const { return entryOf(material).state; }
  /// `colored` is for a mesh that has vertex colours.
  [[nodiscard]] Shadowing shadowingOf(uint32_t material, bool colored) const {
    return entryOf(material).shadowing[colored ? 1 : 0];
  }
  /// The materials whose draw state or shadow the last update changed, and the subset whose shadow did.
  [[nodiscard]] const ChangedSet& restated() const { return restated_; }
  [[nodiscard]] const ChangedSet& recast() const { return recast_; }

  /// kFeatureMaskedCasters and kFeatureLayers, if any material has them.
  [[nodiscard]] uint32_t features() const;
  [[nodiscard]] bool anyGlows() const { return glowingCount_ > 0; }
  /// Whether any may be as smooth as water or varnish.
  [[nodiscard]] bool anySmoothNonMetal() const { return smoothCount_ > 0; }
  [[nodiscard]] bool anyLayersVary() const { return varyingCount_ > 0; }

 private:
  struct Entry {
    MaterialRecord record;
    DrawState state;
    std::array<Shadowing, 2> shadowing{};
    uint32_t layers = kNone;
  };

  /// An instance may be asked about before the update that brings its new material.
  [[nodiscard]] const Entry& entryOf(uint32_t material) const {
    static const Entry kUnknown;
    return material < entries_.size() ? entries_[material] : kUnknown;
  }

  Table<GpuMaterial> table_{"materials"};
  LayerTable layers_;
  std::vector<Entry> entries_;
  ChangedSet restated_, recast_;
  int maskedCount_ = 0, varyingCount_ = 0, glowingCount_ = 0, smoothCount_ = 0;
};

}  // namespace sconce::render

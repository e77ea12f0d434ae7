#pragma once

#include <deque>
#include <map>
#include <unordered_map>

#include <sconce/settings.hpp>

#include "animation/clip.hpp"
#include "animation/pose_bounds.hpp"
#include "scene/look.hpp"
#include "scene/resource_store.hpp"

namespace sconce {

/// A file's data, made ready for placing, and the scene's resources that it holds on to.
struct LoadedModel {
  explicit LoadedModel(ModelData loaded);

  void addClip(ClipData clip);
  /// These throw an Error that lists the valid names.
  [[nodiscard]] std::size_t clipNamed(std::string_view name) const;
  [[nodiscard]] std::uint32_t jointNamed(std::string_view name) const;

  void acquire(ResourceStore& resources);
  void release(ResourceStore& resources) const;

  /// The file's, and then the look's.
  [[nodiscard]] std::vector<std::string> warnings() const;
  [[nodiscard]] Settings settings(Settings base) const;
  /// They are worked out when they are first needed.
  const LookNames& lookNames();
  /// Takes its materials from the look `before` to the present one.
  void applyLookToMaterials(ResourceStore& resources, const Look& before);
  /// These give the scene's index, or kNone.
  std::uint32_t materialNamed(const std::string& lookName);
  [[nodiscard]] std::uint32_t textureOfFile(const std::string& file) const;

  ModelData data;                             ///< Without its images once they are acquired.
  std::vector<PreparedImage> preparedImages;  ///< One for each of those, or none.
  Rig rig;
  std::deque<Clip> clips;                                ///< Tracks point at them, so they never move.
  std::vector<std::shared_ptr<const Pose>> firstFrames;  ///< By clip, once it has been an additive reference.
  /// For each deformed geometry, with a skin or without.
  std::map<std::pair<const MeshGeometry*, bool>, PoseBounds> poseBounds;

  std::vector<std::uint32_t> textures, materials;  ///< The scene's index for each of the file's.
  std::unordered_map<const MeshGeometry*, std::uint32_t> meshes;

  float cutoffScale = 1;  ///< Of its lights. A look does not change it.
  bool animatesProperties = false;
  Look look;
  std::map<std::string, std::uint32_t> addedMaterials;  ///< The scene's index for each that the look adds.

 private:
  void applyEntry(ResourceStore& resources, const std::string& name, const TunedMaterial& tuned);

  std::shared_ptr<const LookNames> lookNames_;
};

inline bool isSkinned(const NodeData& node, const MeshGeometry& geometry) {
  return node.skin != kNone && !geometry.influences.empty();
}

}  // namespace sconce

#pragma once

#include <deque>
#include <map>
#include <unordered_map>

#include "animation/clip.hpp"
#include "animation/pose_bounds.hpp"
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

  ModelData data;                             ///< Without its images once they are acquired.
  std::vector<PreparedImage> preparedImages;  ///< One for each of those, or none.
  Rig rig;
  std::deque<Clip> clips;                                ///< Tracks point at them, so they never move.
  std::vector<std::shared_ptr<const Pose>> firstFrames;  ///< By clip, once it has been an additive reference.
  /// For each deformed geometry, with a skin or without.
  std::map<std::pair<const MeshGeometry*, bool>, PoseBounds> poseBounds;

  std::vector<std::uint32_t> textures, materials;  ///< The scene's index for each of the file's.
  std::unordered_map<const MeshGeometry*, std::uint32_t> meshes;
};

inline bool isSkinned(const NodeData& node, const MeshGeometry& geometry) {
  return node.skin != kNone && !geometry.influences.empty();
}

}  // namespace sconce

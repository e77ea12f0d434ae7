#pragma once

#include <set>

#include "scene/hierarchy.hpp"
#include "scene/resource_store.hpp"

namespace sconce {

/// The decals, each by its node, with their order and the times at which they end.
class DecalStore : public Pool<std::uint32_t> {
 public:
  DecalStore(SceneData& data, ChangeLog& changes, ResourceStore& resources, Hierarchy& nodes)
      : data_(data), changes_(changes), resources_(resources), nodes_(nodes) {}

  /// It shows once its node has been marked as moved, and flushed.
  std::uint32_t create(std::uint32_t node, std::uint32_t material, const DecalDesc& desc);
  void destroy(std::uint32_t decal);
  void setDesc(std::uint32_t decal, const DecalDesc& desc);
  void setMaterial(std::uint32_t decal, std::uint32_t material);
  void place(std::uint32_t decal, const WorldState& world);

  /// A decal whose lifetime has ended, or kNone.
  [[nodiscard]] std::uint32_t expired() const;

 private:
  [[nodiscard]] std::vector<std::uint32_t>::iterator placeInOrder(std::uint32_t decal) const;
  void list(std::uint32_t decal);
  void unlist(std::uint32_t decal);

  SceneData& data_;
  ChangeLog& changes_;
  ResourceStore& resources_;
  Hierarchy& nodes_;
  std::set<std::pair<double, std::uint32_t>> ends_;
  std::uint64_t created_ = 0;
};

}  // namespace sconce

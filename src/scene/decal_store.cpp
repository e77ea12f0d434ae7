#include "scene/decal_store.hpp"

#include <cmath>
#include <utility>

namespace sconce {

std::vector<std::uint32_t>::iterator DecalStore::placeInOrder(std::uint32_t decal) const {
  const auto keyOf = [&](std::uint32_t i) { return std::pair(data_.decals[i].desc.order, data_.decals[i].serial); };
  return std::ranges::lower_bound(data_.decalOrder, keyOf(decal), {}, keyOf);
}

void DecalStore::list(std::uint32_t decal) {
  data_.decalOrder.insert(placeInOrder(decal), decal);
  ++data_.decalOrderVersion;
  if (const double end = data_.decals[decal].end(); std::isfinite(end)) ends_.emplace(end, decal);
  changes_.decals.add(decal);
}

void DecalStore::unlist(std::uint32_t decal) {
  data_.decalOrder.erase(placeInOrder(decal));
  ++data_.decalOrderVersion;
  ends_.erase({data_.decals[decal].end(), decal});
}

std::uint32_t DecalStore::create(std::uint32_t node, std::uint32_t material, const DecalDesc& desc) {
  const std::uint32_t decal = nodes_[node].decal = add(node);
  nodes_.markCarrier(node);
  ++resources_.materials[material].users;
  recordAt(data_.decals, decal) = {.desc = desc, .material = material, .born = data_.time, .serial = ++created_};
  list(decal);
  return decal;
}

void DecalStore::destroy(std::uint32_t decal) {
  unlist(decal);
  resources_.releaseMaterial(data_.decals[decal].material);
  data_.decals[decal] = {};
  changes_.decals.add(decal);
  nodes_[(*this)[decal]].decal = kNone;
  remove(decal);
}

void DecalStore::setDesc(std::uint32_t decal, const DecalDesc& desc) {
  DecalDesc& current = data_.decals[decal].desc;
  const bool moves = desc.order != current.order || desc.lifetime != current.lifetime;
  if (moves) unlist(decal);
  current = desc;
  moves ? list(decal) : changes_.decals.add(decal);
}

void DecalStore::setMaterial(std::uint32_t decal, std::uint32_t material) {
  ++resources_.materials[material].users;
  resources_.releaseMaterial(std::exchange(data_.decals[decal].material, material));
  ++data_.decalOrderVersion;
  changes_.decals.add(decal);
}

void DecalStore::place(std::uint32_t decal, const WorldState& world) {
  data_.decals[decal].world = toAffine(world.matrix);
  data_.decals[decal].shown = world.visible;
  changes_.decals.add(decal);
}

std::uint32_t DecalStore::expired() const {
  return !ends_.empty() && ends_.begin()->first <= data_.time ? ends_.begin()->second : kNone;
}

}  // namespace sconce

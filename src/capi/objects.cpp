#include "capi/objects.hpp"

#include <random>

#include "scene/access.hpp"

namespace sconce::capi {
namespace {

bool isThere(const Object& object) {
  return std::visit([](const auto& handle) { return handle.valid(); }, object);
}

/// An event may name a playback that has stopped in the same step.
bool isNamedByAnEvent(const Object& object) {
  const Playback* playback = std::get_if<Playback>(&object);
  if (playback == nullptr || !SceneAccess::ownerOf(*playback).valid()) return false;
  const auto [scene, index] = SceneAccess::resolve(SceneAccess::ownerOf(*playback));
  return std::ranges::count(scene.placements[index].mixer.events(), SceneAccess::idOf(*playback), &PassedEvent::track) >
         0;
}

}  // namespace

// Each scene counts from a random start, so that another's handle is refused.
Numbering::Numbering() : last_(sconce_handle{std::random_device()()} << 31) {}

sconce_handle Numbering::numberOf(const Object& object) {
  if (!isThere(object) && !isNamedByAnEvent(object)) return 0;
  if (const auto known = numbers_.find(object); known != numbers_.end()) return known->second;
  if (objects_.size() >= sweepAt_) sweep();
  objects_.emplace(++last_, object);
  return numbers_[object] = last_;
}

const Object* Numbering::find(sconce_handle number) const {
  const auto found = objects_.find(number);
  return found != objects_.end() && isThere(found->second) ? &found->second : nullptr;
}

void Numbering::sweep() {
  std::erase_if(objects_, [this](const auto& entry) {
    const bool gone = !isThere(entry.second) && !isNamedByAnEvent(entry.second);
    if (gone) numbers_.erase(entry.second);
    return gone;
  });
  sweepAt_ = 2 * objects_.size() + 64;
}

}  // namespace sconce::capi

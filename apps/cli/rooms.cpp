#include "rooms.hpp"

#include <algorithm>
#include <cmath>

#include "text.hpp"

namespace sconce::cli {
namespace {

/// Rooms of the same name are one room, as they are within a file.
void merge(LevelDesc& level, const LevelDesc& more) {
  const std::ptrdiff_t earlier = std::ssize(level.rooms);
  for (const RoomDesc& room : more.rooms) {
    const auto end = level.rooms.begin() + earlier;
    if (const auto same = std::ranges::find(level.rooms.begin(), end, room.name, &RoomDesc::name); same != end) {
      same->volumes.insert(same->volumes.end(), room.volumes.begin(), room.volumes.end());
      same->enemies += std::min(room.enemies, std::numeric_limits<int>::max() - same->enemies);
    } else {
      level.rooms.push_back(room);
    }
  }
  level.doors.insert(level.doors.end(), more.doors.begin(), more.doors.end());
  level.solids.insert(level.solids.end(), more.solids.begin(), more.solids.end());
}

LevelDesc readAll(std::span<const Placement> placements) {
  LevelDesc level;
  for (const Placement& placement : placements) merge(level, readLevel(placement));
  return level;
}

}  // namespace

Rooms::Rooms(Scene& scene, std::span<const Placement> placements, const LogCallback& log)
    : scene_(scene), level_(scene, readAll(placements), {.log = log}) {}

LogCallback Rooms::warnOf(const std::string& label) {
  return [label](LogLevel, std::string_view line) { tell("warning: " + label + ": " + std::string(line)); };
}

bool Rooms::inDoorway(Vec3 point) const {
  return std::ranges::any_of(level_.desc().doors, [&](const DoorDesc& door) {
    const Vec3 offset = point - door.position;
    return offset.y >= 0 && offset.y <= door.size.y && std::hypot(offset.x, offset.z) <= door.size.x;
  });
}

void Rooms::supplyFixedLights(Renderer& renderer, const Camera& camera) {
  if (renderer.settings().lighting != Lighting::kFixed16) return;
  const Vec3 eye = camera.worldPosition();
  if (const std::optional<std::size_t> room = level_.roomAt(eye); room || !inDoorway(eye)) room_ = room;
  renderer.setFixedLights(room_ ? level_.fixedLights(scene_, *room_) : std::vector<Light>());
}

}  // namespace sconce::cli

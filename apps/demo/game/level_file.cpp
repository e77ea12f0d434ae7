#include "game/level_file.hpp"

#include "game/floor_map.hpp"
#include "game/game.hpp"
#include "platform/paths.hpp"

// Marks tell rooms and numbers of enemies. This file finds the places: where the player starts, and where each rises.

namespace demo {
namespace {

constexpr int kMaxEnemiesInARoom = 16;

/// Stands the player below the level's first camera, if that is in the start room.
bool startAtCamera(Plan& plan, const Placement& placement, const Solids& solids) {
  const std::vector<Camera> cameras = placement.cameras();
  if (cameras.empty()) return false;
  const Vec3 eye = cameras.front().worldPosition();
  const std::vector<RoomDesc>& rooms = plan.level.rooms;
  if (!rooms.empty() && !holds(rooms.front(), eye)) return false;
  const float lowest = rooms.empty() ? eye.y - kEyeHeight : rooms.front().volumes.front().min.y;
  plan.start = {eye.x, floorBelow(solids, eye).value_or(lowest), eye.z};
  plan.startYaw = yawOf(cameras.front().rayThrough({1, 1}, {2, 2}).direction);
  return Body{.feet = plan.start}.fitsAmong(solids);
}

/// The best place to stand in a box: on a floor, low, and near the middle.
std::optional<Vec3> freePlaceIn(const Box& box, const Solids& solids) {
  constexpr int kTries = 15;  // Along each axis.
  const auto share = [](int i) { return (static_cast<float>(i % kTries) + 0.5F) / kTries; };
  const Vec3 size = box.max - box.min, middle = mix(box.min, box.max, 0.5F);
  std::optional<Vec3> best;
  float lowestCost = std::numeric_limits<float>::infinity();
  for (int i = 0; i < kTries * kTries * kTries; ++i) {
    const Vec3 probe = box.min + Vec3{size.x * share(i), size.y * share(i / kTries) + kStepHeight,
                                      size.z * share(i / kTries / kTries)};
    const std::optional<float> floor = floorBelow(solids, probe);
    const Vec3 feet{probe.x, floor.value_or(box.min.y), probe.z};
    const float cost = length(flat(feet - middle)) + 100 * std::abs(feet.y - box.min.y) + (floor ? 0.0F : 1e4F);
    if (cost >= lowestCost || !Body{.feet = feet}.fitsAmong(solids)) continue;
    lowestCost = cost;
    best = feet;
  }
  return best;
}

/// Stands the player in the start room, facing its first door.
bool startInRoom(Plan& plan, const Placement& placement, const Solids& solids) {
  const LevelDesc& level = plan.level;
  const std::vector<Box> boxes = level.rooms.empty() ? std::vector{placement.bounds()} : level.rooms.front().volumes;
  for (const Box& box : boxes) {
    const std::optional<Vec3> place = freePlaceIn(box, solids);
    if (!place) continue;
    const auto door = std::ranges::find_if(level.doors, [&](const DoorDesc& candidate) {
      return !level.rooms.empty() && (candidate.from == level.rooms[0].name || candidate.to == level.rooms[0].name);
    });
    plan.start = *place;
    plan.startYaw = door == level.doors.end() ? kPi : yawOf(door->position - *place);
    return true;
  }
  return false;
}

/// The spots at which the player would be locked in: in this room alone, and clear of all doorways.
std::vector<Vec3> spotsIn(const RoomDesc& room, const LevelDesc& level, const FloorMap& map) {
  std::vector<Vec3> spots;
  for (const Vec3 feet : map.spots()) {
    const Vec3 waist = Body{.feet = feet}.sphere().center;
    if (!holds(room, waist)) continue;
    const auto isHere = [&](const RoomDesc& other) { return holds(other, waist); };
    const auto isNear = [&](const DoorDesc& door) { return length(door.position - feet) < door.size.x / 2 + 1; };
    if (std::ranges::count_if(level.rooms, isHere) == 1 && std::ranges::none_of(level.doors, isNear))
      spots.push_back(feet);
  }
  return spots;
}

/// Spreads a room's enemies out, away from where the player comes in. Returns how many have found a place.
int spawnIn(std::size_t room, Plan& plan, const FloorMap& map, Random& random) {
  constexpr std::array kKinds{Kind::kSkeleton, Kind::kCultist, Kind::kSkeleton, Kind::kBrute};
  const int wanted = std::min(plan.level.rooms[room].enemies, kMaxEnemiesInARoom);
  std::vector<Vec3> spots = spotsIn(plan.level.rooms[room], plan.level, map);
  if (spots.empty()) return 0;
  const Vec3 entry = spots.front();
  int count = 0;
  for (; count < wanted && !spots.empty(); ++count) {
    const auto anySpot = [&] { return spots[random.below(static_cast<int>(spots.size()))]; };
    const auto isNearer = [&](Vec3 a, Vec3 b) { return length(a - entry) < length(b - entry); };
    const Vec3 feet = std::max({anySpot(), anySpot(), anySpot()}, isNearer);
    const Kind kind = kKinds[count % kKinds.size()];
    const bool fits = Body{.feet = feet, .radius = radiusOf(kind)}.fitsAmong(map.obstacles());
    plan.spawns.push_back({fits ? kind : Kind::kSkeleton, room, feet});
    std::erase_if(spots, [&](Vec3 p) { return length(p - feet) < 1.2F; });
  }
  return count;
}

}  // namespace

LevelFile::LevelFile(Scene& scene, const std::filesystem::path& path, std::uint64_t seed, const LogCallback& log)
    : model(scene.load(path, {.log = log})), placement(model.place()), plan{.level = readLevel(placement)} {
  const std::string file = platform::toUtf8(path) + ": ";
  const auto warn = [&](const std::string& text) {
    if (log) log(LogLevel::kWarning, file + text);
  };
  std::vector<RoomDesc>& rooms = plan.level.rooms;
  if (placement.instances().empty()) throw Error(ErrorCode::kBadFile, file + "there is no mesh to walk among");
  if (plan.level.solids.empty()) warn("nothing has the mark sconce_solid, so walls will stop nobody");

  Solids solids;
  for (const Solid& solid : plan.level.solids) solids.add(solid);
  if (!startAtCamera(plan, placement, solids) && !startInRoom(plan, placement, solids)) {
    const std::string where = rooms.empty() ? "the level" : "the start room '" + rooms.front().name + "'";
    throw Error(ErrorCode::kBadFile,
                file + where + " has no place to stand; each sconce_solid mesh blocks its whole box");
  }

  if (std::ranges::all_of(rooms, [](const RoomDesc& room) { return room.enemies == 0; })) {
    warn(std::string("nothing has the mark ") + (rooms.empty() ? "sconce_room" : "sconce_enemies") +
         ", so this is a walk with nobody to fight");
    return;
  }
  const FloorMap map(plan.level, plan.start);
  Random random(seed);
  for (std::size_t room = 0; room < rooms.size(); ++room) {
    if (rooms[room].enemies == 0) continue;
    const int count = spawnIn(room, plan, map, random);
    const std::string name = "the room '" + rooms[room].name + "'";
    if (count == 0)
      warn("the player cannot walk into " + name + ", so its enemies are left out");
    else if (count < rooms[room].enemies)
      warn(name + " has space for " + std::to_string(count) + " of its " + std::to_string(rooms[room].enemies) +
           " enemies");
    rooms[room].enemies = count;
  }
}

}  // namespace demo

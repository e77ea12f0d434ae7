#include "game/dungeon.hpp"

#include <string>

namespace demo {
namespace {

constexpr std::size_t kRoomCount = 10;
constexpr float kRoomPitch = 2 * (kHalfRoom + kWallDepth);

std::string roomName(std::size_t index) { return "room " + std::to_string(index); }

void addDoor(Dungeon& dungeon, std::size_t room, int wall, int bay, const std::string& to) {
  const float depth = to.empty() ? kWallDepth / 2 : kWallDepth;
  dungeon.rooms[room].bays[wall][bay] = to.empty() ? Bay::kDud : Bay::kDoor;
  dungeon.plan.level.doors.push_back(
      {.name = "door " + std::to_string(dungeon.plan.level.doors.size()),
       .from = roomName(room),
       .to = to,
       .position = dungeon.rooms[room].onWall(wall, Room::middleOf(bay)) - heading(Room::yawOf(wall)) * depth,
       .yaw = Room::yawOf(wall),
       .size = kDoorSize});
}

/// Grows a tree of rooms, and closes a loop now and then.
void growRooms(Dungeon& dungeon, Random& random) {
  std::vector<Room>& rooms = dungeon.rooms;
  rooms.emplace_back();
  while (rooms.size() < kRoomCount) {
    const std::size_t from = random.below(static_cast<int>(rooms.size()));
    const int wall = random.below(4), bay = random.below(3);
    if (std::ranges::count(rooms[from].bays[wall], Bay::kDoor) > 0) continue;
    const Vec3 step = heading(Room::yawOf(wall));
    const Vec3 center = rooms[from].center - Vec3{std::round(step.x), 0, std::round(step.z)} * kRoomPitch;
    const std::size_t to = std::ranges::find(rooms, center, &Room::center) - rooms.begin();
    if (to < rooms.size() && random.below(3) > 0) continue;
    if (to == rooms.size()) rooms.push_back({.center = center});
    addDoor(dungeon, from, wall, bay, roomName(to));
    rooms[to].bays[(wall + 2) % 4][2 - bay] = Bay::kDoor;
  }
}

void addDuds(Dungeon& dungeon, std::size_t room, Random& random) {
  for (int left = 1 + random.below(2); left > 0;) {
    const int wall = random.below(4), bay = random.below(3);
    if (dungeon.rooms[room].bays[wall][bay] != Bay::kWall) continue;
    addDoor(dungeon, room, wall, bay, "");
    --left;
  }
}

void furnish(Room& room, std::size_t index, Random& random) {
  room.pillared = index % 3 == 1;
  if (index > 0 && !room.pillared) room.props.emplace_back(index % 3 == 0 ? Prop::kBrazier : Prop::kTomb, room.center);
  for (int wall = 0; wall < 4; ++wall) {
    if (room.pillared) room.props.emplace_back(Prop::kPillar, room.center + turned({2, 0, 2}, Room::yawOf(wall)));
    for (int bay = 0; bay < 3; ++bay) {
      if (room.bays[wall][bay] != Bay::kWall || random.below(5) > 1) continue;
      const Vec3 place = room.onWall(wall, 0.9F * Room::middleOf(bay)) + heading(Room::yawOf(wall)) * 0.7F;
      room.props.emplace_back(random.below(2) == 0 ? Prop::kBarrels : Prop::kCrates, place);
    }
  }
}

/// Takes the first bay that has neither a door nor a prop, starting with the wall given.
void hangMirror(Room& room, int firstWall) {
  for (int turn = 0; turn < 4; ++turn) {
    for (const int bay : {1, 0, 2}) {
      const int wall = (firstWall + turn) % 4;
      const Vec3 foot = room.onWall(wall, Room::middleOf(bay));
      const auto hidesIt = [&](const std::pair<Prop, Vec3>& prop) { return length(prop.second - foot) < 1; };
      if (room.bays[wall][bay] != Bay::kWall || std::ranges::any_of(room.props, hidesIt)) continue;
      room.bays[wall][bay] = Bay::kMirror;
      return;
    }
  }
}

/// Later rooms hold more enemies, and worse. Returns how many.
int populate(Dungeon& dungeon, std::size_t room, Random& random) {
  const int count = room == 0 ? 0 : 3 + static_cast<int>(room) / 4, first = random.below(8);
  for (int i = 0; i < count; ++i) {
    const auto kind = static_cast<Kind>(i < 3 && room > 2 ? i : 2 * random.below(2));
    const float radius = (first + 3 * i) % 2 == 0 ? 2.6F : 4.6F;
    const Vec3 offset = heading(static_cast<float>(first + 3 * i) * kPi / 4) * radius;
    dungeon.plan.spawns.push_back({kind, room, dungeon.rooms[room].center + offset});
  }
  return count;
}

Vec3 sizeOf(Prop prop) {
  switch (prop) {
    case Prop::kPillar:
      return {0.8F, kRoomHeight, 0.8F};
    case Prop::kTomb:
      return {1.3F, 1, 2.4F};
    case Prop::kBrazier:
      return {1.1F, 1, 1.1F};
    default:
      return {1.4F, 1, 1.4F};
  }
}

void addSolids(const Room& room, std::vector<Solid>& solids) {
  const float half = kRoomPitch / 2, side = kBayWidth / 2, jamb = 1;
  solids.push_back(solidAt(room.center, 0, {{-half, -1, -half}, {half, 0, half}}));
  solids.push_back(solidAt(room.center, 0, {{-half, kRoomHeight, -half}, {half, kRoomHeight + 1, half}}));
  for (int wall = 0; wall < 4; ++wall) {
    for (int bay = 0; bay < 3; ++bay) {
      const auto add = [&](float left, float right, float bottom, float front = 0) {
        solids.push_back(solidAt(room.onWall(wall, Room::middleOf(bay)), Room::yawOf(wall),
                                 {{left, bottom, -kWallDepth}, {right, kRoomHeight, front}}));
      };
      if (bay > 0) add(-side - 0.35F, -side + 0.35F, 0, 0.3F);  // The pier between two bays.
      if (!isDoorway(room.bays[wall][bay])) {
        add(-side, side, 0);
      } else {
        add(-side, -jamb, 0);
        add(jamb, side, 0);
        add(-jamb, jamb, kDoorSize.y);
      }
    }
  }
  for (const auto& [prop, position] : room.props) {
    const Vec3 size = sizeOf(prop);
    solids.push_back(solidAt(position, 0, {flat(size) * -0.5F, {size.x / 2, size.y, size.z / 2}}));
  }
}

}  // namespace

Dungeon::Dungeon(std::uint64_t seed) {
  Random random(seed);
  growRooms(*this, random);
  const DoorDesc firstDoor = plan.level.doors.front();
  plan.start = unit(firstDoor.position) * -3;
  plan.startYaw = yawOf(firstDoor.position);
  for (std::size_t index = 0; index < rooms.size(); ++index) {
    Room& room = rooms[index];
    addDuds(*this, index, random);
    furnish(room, index, random);
    // The first mirror hangs on the wall that the player faces.
    if (index % 3 == 0) hangMirror(room, static_cast<int>(std::lround(firstDoor.yaw / Room::yawOf(1))));
    addSolids(room, plan.level.solids);
    const Box volume{room.center - Vec3{kHalfRoom, 0, kHalfRoom},
                     room.center + Vec3{kHalfRoom, kRoomHeight, kHalfRoom}};
    plan.level.rooms.push_back({roomName(index), {volume}, populate(*this, index, random)});
  }
}

}  // namespace demo

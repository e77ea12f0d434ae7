#include "show/scenery.hpp"

namespace demo {
namespace {

/// Metres from the middle of a door, which starts to open at 4 at most. The gap between the two keeps a player who
/// paces to and fro from building a room again and again.
constexpr float kStreamInDistance = 5.5F, kStreamOutDistance = 10;

}  // namespace

Scenery::Scenery(Scene& scene, Dungeon dungeon)
    : scene_(scene),
      dungeon_(std::move(dungeon)),
      pieces_(scene),
      exits_(dungeon_.rooms.size()),
      rooms_(dungeon_.rooms.size()) {
  LevelDesc& level = dungeon_.plan.level;
  for (std::size_t index = 0; index < level.doors.size(); ++index) {
    DoorDesc& door = level.doors[index];
    door.leaf = addPiece(scene, door.to.empty() ? pieces_.boardedLeaf : pieces_.leaf, door.position, door.yaw);
    for (std::size_t room = 0; room < rooms_.size() && !door.to.empty(); ++room) {
      // A dungeon's door faces its `from` room, and a door's first light is on the side that it faces.
      if (level.rooms[room].name == door.from) exits_[room].push_back({index, 0});
      if (level.rooms[room].name == door.to) exits_[room].push_back({index, 1});
    }
  }
}

void Scenery::update(const Game& game, const DoorBeams& beams) {
  for (std::size_t room = 0; room < rooms_.size(); ++room) updateRoom(room, game, beams);
}

void Scenery::updateRoom(std::size_t room, const Game& game, const DoorBeams& beams) {
  const Level& level = game.level;
  const std::vector<DoorDesc>& doors = level.desc().doors;
  std::unique_ptr<RoomScenery>& scenery = rooms_[room];
  const float reach = scenery ? kStreamOutDistance : kStreamInDistance;
  const auto isOpen = [&](const Exit& exit) { return level.doorOpening(exit.door) > 0; };
  const auto isNear = [&](const Exit& exit) { return length(doors[exit.door].position - game.player.feet) < reach; };
  const bool inSight =
      keepsAll_ || holds(level.desc().rooms[room], game.player.eye()) || std::ranges::any_of(exits_[room], isOpen);

  if (!inSight && std::ranges::none_of(exits_[room], isNear)) {
    scenery.reset();
  } else if (!scenery) {
    scenery = std::make_unique<RoomScenery>(scene_, pieces_, dungeon_.rooms[room], room);
    for (const auto& [door, side] : exits_[room])
      scenery->addDoorLamps(doors[door], level.doorLights(door)[side], beams.light(door, side));
  }
  if (scenery) scenery->update(inSight);
  for (const auto& [door, side] : exits_[room]) {
    for (const Node& lamp : {level.doorLights(door)[side].node(), beams.light(door, side).node()}) {
      if (lamp.visible() != inSight) lamp.setVisible(inSight);
    }
  }
}

void Scenery::clear() {
  for (std::unique_ptr<RoomScenery>& room : rooms_) room.reset();
}

}  // namespace demo

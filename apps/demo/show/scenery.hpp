#pragma once

#include <memory>

#include "show/room_scenery.hpp"

namespace demo {

/// Where a door's beam starts: at the rose window above it.
inline constexpr Vec3 kBeamSource{0, 5.3F, kWallDepth + 0.16F};

/// Streams a dungeon's rooms into the scene and out again. A room is there while the player is in it or near one of
/// its doors, so it comes and goes behind a door that is shut. Its lights shine only while the player can see into it:
/// one behind a wall shows nothing, but costs as much as any other.
class Scenery {
 public:
  /// Adds the doors' leaves, which stay.
  Scenery(Scene& scene, Dungeon dungeon);

  /// The dungeon's, with those leaves.
  [[nodiscard]] const Plan& plan() const { return dungeon_.plan; }

  void update(const Game& game, const DoorBeams& beams);
  /// Turns streaming off, for an eye that is not the player's.
  void keepAllRooms() { keepsAll_ = true; }
  /// Takes all rooms out. The next update brings back those that it wants.
  void clear();

 private:
  /// A door that is no dud, seen from one of its rooms.
  struct Exit {
    std::size_t door, side;
  };

  void updateRoom(std::size_t room, const Game& game, const DoorBeams& beams);

  Scene& scene_;
  Dungeon dungeon_;
  Pieces pieces_;
  std::vector<std::vector<Exit>> exits_;             ///< By room.
  std::vector<std::unique_ptr<RoomScenery>> rooms_;  ///< Null while it is out.
  bool keepsAll_ = false;
};

}  // namespace demo

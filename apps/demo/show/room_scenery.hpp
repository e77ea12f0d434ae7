#pragma once

#include "show/door_beams.hpp"
#include "show/pieces.hpp"

namespace demo {

/// One room of the dungeon, in the scene for as long as this lives: its stone, furniture, fires and door lamps.
class RoomScenery {
 public:
  /// The same room is always built alike.
  RoomScenery(Scene& scene, const Pieces& pieces, const Room& room, std::size_t index);
  ~RoomScenery();
  RoomScenery(const RoomScenery&) = delete;
  RoomScenery& operator=(const RoomScenery&) = delete;

  /// Gives a door's light a lantern, and its beam a rose window.
  void addDoorLamps(const DoorDesc& door, const Light& doorLight, const Light& beam);
  /// Keeps those glowing like their lights, and lights the room's fires and moon or puts them out.
  void update(bool lit) const;

 private:
  struct Lamp {
    Material pane;
    Light light;
    float nitsPerCandela = 0;
  };

  Node place(const Piece& piece, Vec3 position, float yaw = 0);
  void buildWall(const Room& room, int wall);
  void buildSpan(const Room& room);
  void lightFire(Vec3 position, float size, Vec3 toLight);

  Scene& scene_;
  const Pieces& pieces_;
  Node root_;  ///< All else is attached to it, and goes with it.
  Node lights_;
  Random random_;
  std::vector<Lamp> lamps_;
};

}  // namespace demo

#include "game/signposts.hpp"

#include <limits>
#include <map>

namespace demo {

std::vector<std::array<bool, 2>> doorsThatLeadOn(const sconce::Level& level) {
  constexpr int kNoWay = std::numeric_limits<int>::max() - 1;
  const auto& [rooms, doors, solids] = level.desc();
  std::map<std::string, int> doorsToEnemies;  // By room.
  for (std::size_t room = 0; room < rooms.size(); ++room)
    doorsToEnemies[rooms[room].name] = level.enemies(room) > 0 ? 0 : kNoWay;

  // Bellman and Ford's search: the counts spread through the doors until none falls any more.
  std::vector<std::array<bool, 2>> leads(doors.size());
  for (bool fell = true; fell;) {
    fell = false;
    for (std::size_t door = 0; door < doors.size(); ++door) {
      if (level.doorState(door) == sconce::DoorState::kDud) continue;
      int &from = doorsToEnemies[doors[door].from], &to = doorsToEnemies[doors[door].to];
      fell = fell || std::abs(from - to) > 1;
      from = std::min(from, to + 1);
      to = std::min(to, from + 1);
      leads[door] = {to < from || to == kNoWay, from < to || from == kNoWay};
    }
  }
  return leads;
}

}  // namespace demo

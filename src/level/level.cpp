#include <algorithm>
#include <atomic>
#include <map>
#include <unordered_map>
#include <utility>

#include "core/log.hpp"
#include "level/door.hpp"
#include "scene/checks.hpp"

namespace sconce {
namespace {

constexpr std::size_t kFixedSlots = 16;

bool holds(const RoomDesc& room, Vec3 p) {
  return std::ranges::any_of(room.volumes, [&](const Box& box) {
    return p.x >= box.min.x && p.x <= box.max.x && p.y >= box.min.y && p.y <= box.max.y && p.z >= box.min.z &&
           p.z <= box.max.z;
  });
}

void checkPalette(const DoorPalette& palette) {
  check(palette.locked, "the color of a locked door");
  check(palette.unlocked, "the color of an unlocked door");
  check(palette.lockedPulse);
}

void checkOptions(const LevelOptions& options) {
  checkPalette(options.palette);
  checkRange(options.lightIntensity, "a level's lightIntensity", 0);
  checkRange(options.fadeSeconds, "a level's fadeSeconds", 0);
  checkRange(options.openDistance, "a level's openDistance", 0);
  checkRange(options.openSeconds, "a level's openSeconds", 0);
}

/// The item at an index that a caller gave.
template <class Item>
Item& itemAt(std::vector<std::unique_ptr<Item>>& items, std::size_t index, const std::string& kind) {
  if (index >= items.size())
    refuse("there is no " + kind + " " + std::to_string(index) + "; there are " + std::to_string(items.size()));
  if (!items[index]) refuse("the " + kind + " " + std::to_string(index) + " has been removed");
  return *items[index];
}

/// Puts an item and its description at the first free index, and returns that.
template <class Item, class Desc>
std::size_t store(std::vector<std::unique_ptr<Item>>& items, Item item, std::vector<Desc>& descs, Desc desc) {
  const auto index = static_cast<std::size_t>(std::ranges::find(items, std::unique_ptr<Item>()) - items.begin());
  items.resize(std::max(items.size(), index + 1));
  descs.resize(items.size());
  items[index] = std::make_unique<Item>(std::move(item));
  descs[index] = std::move(desc);
  return index;
}

}  // namespace

struct Level::State {
  struct Room {
    int enemies = 0;
    std::vector<std::size_t> doors;  ///< Those that lead somewhere.
    bool warnedOfLights = false;
  };
  struct SolidDoor : Door {
    using Door::Door;
    std::size_t solidIndex = 0;
  };

  ~State() {
    for (const auto& door : doors) {
      if (door) door->disconnect();
    }
  }

  std::size_t addRoom(RoomDesc room) {
    if (room.name.empty()) refuse("a room needs a name");
    if (roomsByName.contains(room.name)) refuse("two rooms are named '" + room.name + "'");
    for (const Box& volume : room.volumes) check(volume, "a volume of the room '" + room.name + "'");
    checkRange(room.enemies, "the enemies of the room '" + room.name + "'", 0);
    const Room state{room.enemies};
    const std::size_t index = store(rooms, state, desc.rooms, std::move(room));
    roomsByName.emplace(desc.rooms[index].name, index);
    return index;
  }

  std::size_t addDoor(DoorDesc given) {
    SolidDoor door(given);
    door.solidIndex = solids.add(door.solid());
    return store(doors, std::move(door), desc.doors, std::move(given));
  }

  /// Connects the duds whose two rooms now exist.
  void connectDoors(Scene& scene) {
    for (std::size_t index = 0; index < doors.size(); ++index) {
      if (!doors[index] || doors[index]->state() != DoorState::kDud) continue;
      const auto from = roomsByName.find(desc.doors[index].from), to = roomsByName.find(desc.doors[index].to);
      if (from == roomsByName.end() || to == roomsByName.end()) continue;
      for (const std::uint32_t end : {from->second, to->second}) rooms[end]->doors.push_back(index);
      doors[index]->connect({from->second, to->second}, scene, options);
    }
  }

  void disconnect(std::size_t index) {
    SolidDoor& door = *doors[index];
    for (const std::uint32_t end : door.rooms()) {
      if (end != kNone) std::erase(rooms[end]->doors, index);
    }
    door.disconnect();
    if (solids.contains(door.solidIndex)) solids.setEnabled(door.solidIndex, true);
  }

  LevelPart add(Scene& scene, LevelDesc given) {
    LevelPart part;
    try {
      for (const Solid& solid : given.solids) part.solids.push_back(solids.add(solid));
      for (RoomDesc& room : given.rooms) part.rooms.push_back(addRoom(std::move(room)));
      for (DoorDesc& door : given.doors) part.doors.push_back(addDoor(std::move(door)));
      connectDoors(scene);
    } catch (...) {
      remove(part);
      throw;
    }
    return part;
  }

  void remove(const LevelPart& part) {
    const auto removeSolid = [&](std::size_t index) {
      if (solids.contains(index)) solids.remove(index);
    };
    for (const std::size_t index : part.doors) {
      disconnect(index);
      removeSolid(doors[index]->solidIndex);
      doors[index].reset();
      desc.doors[index] = {};
    }
    for (const std::size_t index : part.rooms) {
      while (!rooms[index]->doors.empty()) disconnect(rooms[index]->doors.back());
      roomsByName.erase(desc.rooms[index].name);
      rooms[index].reset();
      desc.rooms[index] = {};
      std::erase_if(events, [&](const LevelEvent& event) { return event.room == index; });
      if (current == index) current.reset();
    }
    std::ranges::for_each(part.solids, removeSolid);
  }

  void findMissingRooms() {
    for (const DoorDesc& door : desc.doors) {
      const auto warnOf = [&](const std::string& name) {
        if (roomsByName.contains(name)) return;
        warnings.push_back("the door '" + door.name + "' names the room '" + name + "', which does not exist");
      };
      warnOf(door.from);
      if (!door.to.empty()) warnOf(door.to);
    }
  }

  void findUnreachableRooms() {
    if (rooms.empty()) return;
    std::vector<bool> reached(rooms.size());
    reached[0] = true;
    for (std::vector<std::size_t> pending{0}; !pending.empty();) {
      const Room& room = *rooms[pending.back()];
      pending.pop_back();
      for (const std::size_t door : room.doors) {
        for (const std::uint32_t next : doors[door]->rooms()) {
          if (!reached[next]) pending.push_back(next);
          reached[next] = true;
        }
      }
    }
    for (std::size_t room = 0; room < rooms.size(); ++room) {
      if (reached[room]) continue;
      warnings.push_back("the room '" + desc.rooms[room].name + "' cannot be reached from '" + desc.rooms[0].name +
                         "'");
    }
  }

  void updateLock(const Sphere& player) {
    if (!current || rooms[*current]->enemies == 0) locked = false;
    if (!current || rooms[*current]->enemies == 0 || locked || !holds(desc.rooms[*current], player.center)) return;
    // Shutting a door on the player could leave them on its far side.
    const auto inDoorway = [&](std::size_t door) { return !doors[door]->blocks() && doors[door]->gapTo(player) < 0; };
    locked = std::ranges::none_of(rooms[*current]->doors, inDoorway);
    if (locked) events.push_back({LevelEvent::Type::kLocked, *current});
  }

  Room& room(std::size_t index) { return itemAt(rooms, index, "room"); }
  Door& door(std::size_t index) { return itemAt(doors, index, "door"); }

  LevelDesc desc;
  LevelOptions options;
  std::vector<std::unique_ptr<Room>> rooms;  ///< Null once removed, as are doors.
  std::unordered_map<std::string, std::uint32_t> roomsByName;
  std::vector<std::unique_ptr<SolidDoor>> doors;
  std::map<std::uint64_t, LevelPart> parts;
  Solids solids;
  std::vector<std::string> warnings;
  std::vector<LevelEvent> events;
  std::optional<std::size_t> current;
  bool locked = false;  ///< The current room's doors.
};

Level::Level(Scene& scene, LevelDesc desc, const LevelOptions& options) : state_(std::make_unique<State>()) {
  checkOptions(options);
  State& level = *state_;
  level.options = options;
  level.desc.solids = desc.solids;
  level.add(scene, std::move(desc));
  level.findMissingRooms();
  level.findUnreachableRooms();
  for (const std::string& warning : level.warnings) logTo(options.log, LogLevel::kWarning, warning);
}

Level::~Level() = default;
Level::Level(Level&&) noexcept = default;
Level& Level::operator=(Level&&) noexcept = default;

LevelPart Level::add(Scene& scene, LevelDesc desc) {
  static std::atomic<std::uint64_t> lastId = 0;
  LevelPart part = state_->add(scene, std::move(desc));
  part.id = ++lastId;
  return state_->parts[part.id] = std::move(part);
}

void Level::remove(const LevelPart& part) {
  const auto held = state_->parts.extract(part.id);
  if (!held) refuse("the part " + std::to_string(part.id) + " is not in this level");
  state_->remove(held.mapped());
}

const LevelDesc& Level::desc() const { return state_->desc; }
const std::vector<std::string>& Level::warnings() const { return state_->warnings; }
Solids& Level::solids() { return state_->solids; }
const Solids& Level::solids() const { return state_->solids; }

std::vector<LevelEvent> Level::update(const Sphere& player, float seconds) {
  check(player);
  checkRange(seconds, "the seconds of a level's update", 0);
  State& level = *state_;
  // Where rooms overlap, the player stays in the one they came from.
  const bool stayed = level.current && holds(level.desc.rooms[*level.current], player.center);
  if (const auto room = stayed ? std::nullopt : roomAt(player.center)) {
    level.current = room;
    level.locked = false;
    level.events.push_back({LevelEvent::Type::kEntered, *room});
  }
  level.updateLock(player);
  for (const auto& door : level.doors) {
    if (!door) continue;
    door->update(level.locked && level.current && door->joins(*level.current), player, seconds, level.options);
    level.solids.setEnabled(door->solidIndex, door->blocks());
  }
  return std::exchange(level.events, {});
}

std::optional<std::size_t> Level::currentRoom() const { return state_->current; }

std::optional<std::size_t> Level::roomAt(Vec3 point) const {
  check(point, "a point");
  for (std::size_t room = 0; room < state_->rooms.size(); ++room) {
    if (holds(state_->desc.rooms[room], point)) return room;
  }
  return std::nullopt;
}

int Level::enemies(std::size_t room) const { return state_->room(room).enemies; }

void Level::setEnemies(std::size_t room, int count) {
  checkRange(count, "the number of enemies", 0);
  if (std::exchange(state_->room(room).enemies, count) > 0 && count == 0)
    state_->events.push_back({LevelEvent::Type::kCleared, room});
}

DoorState Level::doorState(std::size_t door) const { return state_->door(door).state(); }
float Level::doorOpening(std::size_t door) const { return state_->door(door).opening(); }
std::span<const Light> Level::doorLights(std::size_t door) const { return state_->door(door).lights(); }

void Level::setPalette(const DoorPalette& palette) {
  checkPalette(palette);
  state_->options.palette = palette;
  for (const auto& door : state_->doors) {
    if (door) door->show(palette, 0);
  }
}

std::vector<Light> Level::fixedLights(const Scene& scene, std::size_t room) {
  State::Room& state = state_->room(room);
  const RoomDesc& desc = state_->desc.rooms[room];
  std::vector<Light> lights;
  for (const Box& volume : desc.volumes) {
    for (const Light& light : scene.query(volume).lights) {
      if (holds(desc, light.worldPosition())) lights.push_back(light);
    }
  }
  for (const std::size_t door : state.doors) {
    // A door's light may hang above the room's volume, so what counts is the side that it is on.
    const DoorDesc& doorway = state_->desc.doors[door];
    for (const Light& light : doorLights(door)) {
      if (!scene.contains(light) || !light.enabled()) continue;
      const Vec3 place = light.worldPosition();
      if (holds(desc, {place.x, doorway.position.y + doorway.size.y / 2, place.z})) lights.push_back(light);
    }
  }
  std::ranges::sort(lights, {}, &Light::index);
  lights.erase(std::unique(lights.begin(), lights.end()), lights.end());
  std::ranges::stable_sort(lights, std::greater(), [&](const Light& light) {
    const auto owns = [&](std::size_t door) { return std::ranges::count(doorLights(door), light) > 0; };
    return std::pair(std::ranges::any_of(state.doors, owns), light.intensity());
  });
  if (lights.size() <= kFixedSlots) return lights;
  if (!std::exchange(state.warnedOfLights, true)) {
    logTo(state_->options.log, LogLevel::kWarning,
          "the room '" + desc.name + "' has " + std::to_string(lights.size()) + " lights, and fixed16 shows 16");
  }
  lights.resize(kFixedSlots);
  return lights;
}

}  // namespace sconce

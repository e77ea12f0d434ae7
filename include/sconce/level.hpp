#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <sconce/collision.hpp>
#include <sconce/export.hpp>
#include <sconce/scene.hpp>
#include <sconce/state_pointer.hpp>

namespace sconce {

/// A part of a level that locks as one.
struct RoomDesc {
  std::string name = {};          ///< Not empty, and no other room's.
  std::vector<Box> volumes = {};  ///< World space. Together they are the room.
  int enemies = 0;                ///< Alive at the start.
};

/// A way between two rooms, which blocks while it is shut.
struct DoorDesc {
  std::string name = {};           ///< For messages, and for its lights.
  std::string from = {}, to = {};  ///< Rooms. The door works both ways. With no `to` it is a dud: dark, and never open.
  Vec3 position = {};              ///< World space: the middle of the sill.
  float yaw = 0;                   ///< Radians about +Y. At 0 the way through is along Z.
  Vec3 size{2, 2.5F, 0.2F};        ///< Width, height and thickness, in metres.
  Node leaf = {};                  ///< If not empty, it rises by the door's height as the door opens.
};

/// Rooms and doors are known by their indices in these lists. The player starts in the first room.
struct LevelDesc {
  std::vector<RoomDesc> rooms = {};
  std::vector<DoorDesc> doors = {};
  std::vector<Solid> solids = {};  ///< Walls, floors and props. Doors bring their own.
};

/// What Level::add made of a description: the level's index for each of its rooms, doors and solids.
struct LevelPart {
  std::uint64_t id = 0;  ///< No two parts share one, in any level.
  std::vector<std::size_t> rooms = {}, doors = {}, solids = {};
};

/// Reads the rooms, doors and solids that a placed file marks with `extras`, where they now stand. docs/levels.md has
/// the convention. A mark that makes no sense throws Error(kBadFile), which names the file and the node.
[[nodiscard]] SCONCE_API LevelDesc readLevel(const Placement& placement);

/// How doors show their state.
struct DoorPalette {
  Color locked{1, 0.02F, 0.01F}, unlocked{0.03F, 1, 0.1F};
  Pulse lockedPulse{.depth = 0.35F, .frequency = 1.2F};  ///< A second cue: an unlocked door is steady.
};

/// Orange and blue, which every common kind of colour blindness tells apart, with a deeper pulse.
inline constexpr DoorPalette kColorBlindPalette{{1, 0.25F, 0}, {0.03F, 0.3F, 1}, {.depth = 0.7F, .frequency = 1.5F}};

/// How a level's doors look and move.
struct LevelOptions {
  DoorPalette palette = {};
  float lightIntensity = 60;  ///< Candela, of each spotlight.
  float fadeSeconds = 0.3F;   ///< From one colour to the other.
  float openDistance = 2.5F;  ///< An unlocked door opens for a player within so many metres of it.
  float openSeconds = 0.4F;   ///< For a door to open or shut.
  LogCallback log = {};       ///< Hears the level's warnings, for as long as the level lives.
};

/// An unlocked door may still be shut: see Level::doorOpening.
enum class DoorState { kDud, kLocked, kUnlocked };

/// What Level::update reports.
struct LevelEvent {
  enum class Type {
    kEntered,  ///< The player has come into the room.
    kLocked,   ///< Its doors have shut on the player.
    kCleared,  ///< Its last enemy has died.
  } type = Type::kEntered;
  std::size_t room = 0;  ///< Its index in LevelDesc::rooms.
  bool operator==(const LevelEvent&) const = default;
};

/// Rooms joined by doors, which lock while the player is in a room with living enemies and show it with light.
///
///     sconce::Level level(scene, sconce::readLevel(scene.load("level.glb").place()));
///     // Each step:
///     player.center = level.solids().slide(player, velocity * seconds).center;
///     for (const sconce::LevelEvent& event : level.update(player, seconds)) react(event);
///     scene.advance(seconds);
///
/// It needs no GPU. It adds spotlights to the scene, and removes them when it goes. The two may go in either order.
/// Use it on the scene's thread. An index or value out of range throws Error(kInvalidArgument).
class SCONCE_API Level {
 public:
  /// Load the level's geometry first: the lights of a door keep below a ceiling that is there by now.
  Level(Scene& scene, LevelDesc desc, const LevelOptions& options = {});
  ~Level();
  Level(Level&&) noexcept;
  Level& operator=(Level&&) noexcept;

  /// Adds to a level that streams. Doors may name the rooms of other parts, and are duds while either room is missing.
  LevelPart add(Scene& scene, LevelDesc desc);
  /// Takes the part with that id out again. Its indices will be used for others.
  void remove(const LevelPart& part);

  /// As it was given: `enemies` tells how many are left. The rooms and doors of parts are at their indices, and those
  /// that have been removed are blank.
  [[nodiscard]] const LevelDesc& desc() const;
  /// Doors that name a missing room, which are duds, and rooms that cannot be reached. They are logged too.
  [[nodiscard]] const std::vector<std::string>& warnings() const;

  /// The description's solids, at the same indices, and then one for each door, which is enabled while it is shut.
  /// Those of parts follow. Leave it to the level to remove its own.
  [[nodiscard]] Solids& solids();
  [[nodiscard]] const Solids& solids() const;

  /// Follows the player: locks and unlocks, moves doors, and changes their lights. Returns what has happened since
  /// the last call, in order. A room locks once the player is clear of its doorways.
  std::vector<LevelEvent> update(const Sphere& player, float seconds);

  /// The room that the player was last in.
  [[nodiscard]] std::optional<std::size_t> currentRoom() const;
  /// The first room that holds the point.
  [[nodiscard]] std::optional<std::size_t> roomAt(Vec3 point) const;

  /// How many are alive. Doors follow a change at the next update.
  [[nodiscard]] int enemies(std::size_t room) const;
  void setEnemies(std::size_t room, int count);

  /// As of the last update.
  [[nodiscard]] DoorState doorState(std::size_t door) const;
  /// From 0, shut, to 1.
  [[nodiscard]] float doorOpening(std::size_t door) const;
  /// One on each side, or none for a dud. The level sets their colour and pulse; the rest is yours to edit.
  [[nodiscard]] std::span<const Light> doorLights(std::size_t door) const;
  /// Every door takes its new colour at once.
  void setPalette(const DoorPalette& palette);

  /// For Renderer::setFixedLights: the point and spot lights that shine in a room, those of its doors first and then
  /// the brightest. If there are more than 16 the rest are left out, and the room is named in a warning, once.
  [[nodiscard]] std::vector<Light> fixedLights(const Scene& scene, std::size_t room);

 private:
  struct State;
  detail::StatePointer<std::unique_ptr<State>> state_;
};

}  // namespace sconce

#include "capi/collision.hpp"
#include "capi/objects.hpp"

using namespace sconce;
using namespace sconce::capi;

struct sconce_level {
  Level level;
  std::shared_ptr<Numbering> objects;
  sconce_solids solids{nullptr, &level.solids()};
  std::vector<LevelEvent> lastEvents;
  LevelPart lastPart;
};

namespace {

DoorPalette paletteOf(const sconce_door_palette& p) {
  return {fromC(p.locked), fromC(p.unlocked), {p.pulse_depth, p.pulse_frequency, p.pulse_phase}};
}

sconce_door_palette paletteToC(const DoorPalette& p) {
  return {toC(p.locked), toC(p.unlocked), p.lockedPulse.depth, p.lockedPulse.frequency, p.lockedPulse.phase};
}

LevelDesc levelOf(const sconce_level_desc* given, const Numbering& objects) {
  const sconce_level_desc d = readSized(given, sconce_level_desc_defaults);
  LevelDesc desc;
  for (const sconce_room_desc& room : arrayOf(d.rooms, d.room_count, "the array of rooms")) {
    desc.rooms.push_back(
        {fromC(room.name), copiedArray<Box>(room.volumes, room.volume_count, "the array of volumes"), room.enemies});
  }
  for (const sconce_door_desc& door : arrayOf(d.doors, d.door_count, "the array of doors")) {
    desc.doors.push_back({fromC(door.name), fromC(door.from), fromC(door.to), fromC(door.position), door.yaw,
                          fromC(door.size), objects.getOrEmpty<Node>(door.leaf)});
  }
  for (const sconce_solid& solid : arrayOf(d.solids, d.solid_count, "the array of solids"))
    desc.solids.push_back(solidOf(solid));
  return desc;
}

template <class Describe>
sconce_status createLevel(sconce_scene* scene, const sconce_level_options* options, sconce_level** level,
                          Describe describe) noexcept {
  return create(level, [&] {
    Scene& owner = required(scene, "the scene")->scene();
    const sconce_level_options o = readSized(options, sconce_level_options_defaults);
    const LevelOptions how{paletteOf(o.palette), o.light_intensity, o.fade_seconds,
                           o.open_distance,      o.open_seconds,    logOf(o.log, o.log_user)};
    return sconce_level{Level(owner, describe(*scene->objects), how), scene->objects};
  });
}

template <class Use>
sconce_status withLevel(sconce_level* level, Use use) noexcept {
  return attempt([&] { use(required(level, "the level")->level); });
}

template <class Describe>
sconce_status addToLevel(sconce_level* level, sconce_scene* scene, sconce_level_part* part,
                         Describe describe) noexcept {
  return withLevel(level, [&](Level& l) {
    out(part) = {};
    Scene& owner = required(scene, "the scene")->scene();
    const auto& [id, rooms, doors, solids] = level->lastPart = l.add(owner, describe(*scene->objects));
    *part = {id, rooms.size(), doors.size(), solids.size(), rooms.data(), doors.data(), solids.data()};
  });
}

}  // namespace

void sconce_level_desc_defaults(sconce_level_desc* desc, size_t size) { writeSized(desc, size, {}); }

void sconce_color_blind_palette(sconce_door_palette* palette) {
  if (palette != nullptr) *palette = paletteToC(kColorBlindPalette);
}

void sconce_level_options_defaults(sconce_level_options* options, size_t size) {
  const LevelOptions o;
  writeSized(options, size, {0, paletteToC(o.palette), o.lightIntensity, o.fadeSeconds, o.openDistance, o.openSeconds});
}

sconce_status sconce_level_create(sconce_scene* scene, const sconce_level_desc* desc,
                                  const sconce_level_options* options, sconce_level** level) {
  return createLevel(scene, options, level, [&](const Numbering& objects) { return levelOf(desc, objects); });
}

sconce_status sconce_level_read(sconce_scene* scene, sconce_handle placement, const sconce_level_options* options,
                                sconce_level** level) {
  return createLevel(scene, options, level,
                     [&](const Numbering& objects) { return readLevel(objects.get<Placement>(placement)); });
}

void sconce_level_destroy(sconce_level* level) { delete level; }

sconce_status sconce_level_add(sconce_level* level, sconce_scene* scene, const sconce_level_desc* desc,
                               sconce_level_part* part) {
  return addToLevel(level, scene, part, [&](const Numbering& objects) { return levelOf(desc, objects); });
}

sconce_status sconce_level_add_placement(sconce_level* level, sconce_scene* scene, sconce_handle placement,
                                         sconce_level_part* part) {
  return addToLevel(level, scene, part,
                    [&](const Numbering& objects) { return readLevel(objects.get<Placement>(placement)); });
}

sconce_status sconce_level_remove(sconce_level* level, uint64_t part) {
  return withLevel(level, [&](Level& l) { l.remove({part}); });
}

sconce_status sconce_level_room(sconce_level* level, size_t index, sconce_room_desc* room) {
  return withLevel(level, [&](const Level& l) {
    out(room) = {};
    if (index >= l.desc().rooms.size()) return;
    const RoomDesc& r = l.desc().rooms[index];
    static_assert(sizeof(Box) == sizeof(sconce_box));
    *room = {r.name.c_str(), r.volumes.size(), reinterpret_cast<const sconce_box*>(r.volumes.data()), r.enemies};
  });
}

sconce_status sconce_level_door(sconce_level* level, size_t index, sconce_door_desc* door) {
  return withLevel(level, [&](const Level& l) {
    out(door) = {};
    if (index >= l.desc().doors.size()) return;
    const DoorDesc& d = l.desc().doors[index];
    *door = {d.name.c_str(),
             d.from.c_str(),
             d.to.c_str(),
             toC(d.position),
             d.yaw,
             toC(d.size),
             level->objects->numberOf(d.leaf)};
  });
}

sconce_status sconce_level_warning(sconce_level* level, size_t index, const char** line) {
  return withLevel(level, [&](const Level& l) { out(line) = textAt(l.warnings(), index); });
}

sconce_status sconce_level_get_solids(sconce_level* level, sconce_solids** solids) {
  return attempt([&] { out(solids) = &required(level, "the level")->solids; });
}

sconce_status sconce_level_update(sconce_level* level, sconce_sphere player, float seconds) {
  return withLevel(level, [&](Level& l) { level->lastEvents = l.update(fromC(player), seconds); });
}

sconce_status sconce_level_list_events(sconce_level* level, sconce_level_event* events, size_t capacity,
                                       size_t* count) {
  return attempt([&] {
    writeList(required(level, "the level")->lastEvents, events, capacity, count, [](const LevelEvent& event) {
      return sconce_level_event{static_cast<int32_t>(event.type), event.room};
    });
  });
}

sconce_status sconce_level_get_current_room(sconce_level* level, size_t* room) {
  return withLevel(level, [&](const Level& l) { out(room) = l.currentRoom().value_or(SCONCE_NO_ROOM); });
}

sconce_status sconce_level_get_room_at(sconce_level* level, sconce_vec3 point, size_t* room) {
  return withLevel(level, [&](const Level& l) { out(room) = l.roomAt(fromC(point)).value_or(SCONCE_NO_ROOM); });
}

sconce_status sconce_level_get_enemies(sconce_level* level, size_t room, int32_t* count) {
  return withLevel(level, [&](const Level& l) { out(count) = l.enemies(room); });
}

sconce_status sconce_level_set_enemies(sconce_level* level, size_t room, int32_t count) {
  return withLevel(level, [&](Level& l) { l.setEnemies(room, count); });
}

sconce_status sconce_level_get_door_state(sconce_level* level, size_t door, int32_t* state) {
  return withLevel(level, [&](const Level& l) { out(state) = static_cast<int32_t>(l.doorState(door)); });
}

sconce_status sconce_level_get_door_opening(sconce_level* level, size_t door, float* opening) {
  return withLevel(level, [&](const Level& l) { out(opening) = l.doorOpening(door); });
}

sconce_status sconce_level_list_door_lights(sconce_level* level, size_t door, sconce_handle* lights, size_t capacity,
                                            size_t* count) {
  return withLevel(level, [&](const Level& l) { level->objects->list(l.doorLights(door), lights, capacity, count); });
}

sconce_status sconce_level_set_palette(sconce_level* level, const sconce_door_palette* palette) {
  return withLevel(level, [&](Level& l) { l.setPalette(palette != nullptr ? paletteOf(*palette) : DoorPalette{}); });
}

sconce_status sconce_level_list_fixed_lights(sconce_level* level, sconce_scene* scene, size_t room,
                                             sconce_handle* lights, size_t capacity, size_t* count) {
  return withLevel(level, [&](Level& l) {
    const std::vector<Light> found = l.fixedLights(required(scene, "the scene")->scene(), room);
    scene->objects->list(found, lights, capacity, count);
  });
}

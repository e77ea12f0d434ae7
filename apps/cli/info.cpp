#include <algorithm>

#include "commands.hpp"
#include "report.hpp"
#include "stage.hpp"

namespace sconce::cli {
namespace {

Report describe(Vec3 point) { return {rounded(point.x), rounded(point.y), rounded(point.z)}; }

void append(Report& list, const std::vector<std::string>& lines) {
  for (const std::string& line : lines) list.push_back(line);
}

/// Nothing of this is an error: a cellar is sunk, and a tower is tall.
void addHints(Report& hints, const Stage::File& file) {
  constexpr float kSunkShare = 0.2F, kTallestMetres = 30, kFlatRatio = 5;
  const auto [low, high] = file.placement.bounds();
  const Vec3 size = high - low;
  const auto text = [](double value) { return Report(rounded(value)).dump(); };
  const std::string name = file.path.string();
  // A wide and low thing is a level, or a floor.
  if (kFlatRatio * size.y < std::max(size.x, size.z)) return;
  if (-low.y > kSunkShare * size.y) {
    hints.push_back(name + " looks sunk: it reaches " + text(-low.y) + " m below the ground; try --ground");
  }
  if (size.y > kTallestMetres) {
    hints.push_back(name + " looks a hundred times too large: it is " + text(size.y) +
                    " m tall; if it is in centimetres, try --scale 0.01");
  }
}

/// Blender's standard lighting mode makes 54 candela of each watt.
void addDoorHint(Report& hints, Stage& stage) {
  constexpr float kDrowningRatio = 20;
  std::vector<float> candelas;
  for (const Stage::File& file : stage.files()) {
    for (const Light& light : file.placement.lights()) {
      if (light.type() < LightType::kDirectional) candelas.push_back(light.intensity());
    }
  }
  if (candelas.empty() || stage.rooms().level().desc().doors.empty()) return;
  std::ranges::sort(candelas);
  const float usual = candelas[candelas.size() / 2];
  if (usual < kDrowningRatio * LevelOptions().lightIntensity) return;
  hints.push_back(stage.label() + " has lamps of about " + Report(rounded(usual)).dump() +
                  " cd, which drown the doors' lights; in Blender, try the lighting mode Unitless");
}

void addGraph(Report& report, const Level& level) {
  const LevelDesc& desc = level.desc();
  for (const RoomDesc& room : desc.rooms) report["rooms"].push_back({{"name", room.name}, {"enemies", room.enemies}});
  for (std::size_t index = 0; index < desc.doors.size(); ++index) {
    const DoorDesc& door = desc.doors[index];
    const Report to = level.doorState(index) == DoorState::kDud ? Report() : Report(door.to);
    report["doors"].push_back({{"name", door.name}, {"from", door.from}, {"to", to}});
  }
  report["solids"] = desc.solids.size();
  append(report["warnings"], level.warnings());
}

}  // namespace

void info(const Options& options) {
  Stage stage(options);
  const SceneCounts counts = stage.scene().counts();
  const Box bounds = stage.scene().bounds();
  Report report{
      {"nodes", counts.nodes},         {"meshes", counts.meshes},
      {"materials", counts.materials}, {"textures", counts.textures},
      {"instances", counts.instances}, {"triangles", counts.triangles},
      {"lights", counts.lights},       {"bounds", {{"min", describe(bounds.min)}, {"max", describe(bounds.max)}}}};

  for (const char* list : {"cameras", "clips", "joints", "variants", "rooms", "doors", "hints", "warnings"})
    report[list] = Report::array();
  for (const Camera& camera : stage.scene().cameras()) report["cameras"].push_back(camera.name());
  for (const Stage::File& file : stage.files()) {
    for (const ClipInfo& clip : file.model.clips()) {
      report["clips"].push_back({{"name", clip.name}, {"duration", rounded(clip.duration)}});
    }
    append(report["joints"], file.model.joints());
    append(report["variants"], file.model.variants());
    append(report["warnings"], file.model.warnings());
    if (stage.rooms().level().desc().rooms.empty()) addHints(report["hints"], file);
  }
  addDoorHint(report["hints"], stage);
  addGraph(report, stage.rooms().level());
  // People have just read them on standard error.
  if (!options.json) report.erase("warnings");
  print(report, options.json);
}

}  // namespace sconce::cli

#include "commands.hpp"
#include "hints.hpp"
#include "light_units.hpp"
#include "report.hpp"
#include "stage.hpp"

namespace sconce::cli {
namespace {

Report describe(Vec3 point) { return {rounded(point.x), rounded(point.y), rounded(point.z)}; }

void append(Report& list, const std::vector<std::string>& lines) {
  for (const std::string& line : lines) list.push_back(line);
}

/// People get the first few, on a line each.
void addLights(Report& list, const Placement& placement, bool asJson) {
  constexpr std::size_t kMaxLines = 30;
  const std::vector<Light> lights = placement.lights();
  for (std::size_t i = 0; i < lights.size(); ++i) {
    if (!asJson && i == kMaxLines)
      return list.push_back("and " + std::to_string(lights.size() - i) + " more, which --json lists");
    const LightDesc light = lights[i].desc();
    const std::string name = light.name.empty() ? lights[i].node().lookName() : light.name;
    const Report color = describe({light.color.r, light.color.g, light.color.b}),
                 place = describe(lights[i].worldPosition());
    const Report intensity = rounded(light.intensity);
    if (asJson) {
      list.push_back({{"name", name},
                      {"type", wordFor(light.type)},
                      {"intensity", intensity},
                      {"color", color},
                      {"position", place},
                      {"casts_shadow", light.castsShadow}});
    } else {
      list.push_back(name + ": " + wordFor(light.type) + ", " + intensity.dump() + " " + unitOf(light.type) +
                     ", colour " + color.dump() + ", at " + place.dump() + (light.castsShadow ? "" : ", no shadow"));
    }
  }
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

  for (const char* list :
       {"light_list", "cameras", "clips", "joints", "variants", "rooms", "doors", "hints", "warnings"})
    report[list] = Report::array();
  for (const Camera& camera : stage.scene().cameras()) report["cameras"].push_back(camera.name());
  for (const Stage::File& file : stage.files()) {
    for (const ClipInfo& clip : file.model.clips()) {
      report["clips"].push_back({{"name", clip.name}, {"duration", rounded(clip.duration)}});
    }
    append(report["joints"], file.model.joints());
    append(report["variants"], file.model.variants());
    append(report["warnings"], file.model.warnings());
    addLights(report["light_list"], file.placement, options.json);
  }
  append(report["hints"], findHints(stage));
  report["settings"] = changedSettings(stage.settings());
  addGraph(report, stage.rooms().level());
  // People have just read them on standard error.
  if (!options.json) report.erase("warnings");
  print(report, options.json);
}

}  // namespace sconce::cli

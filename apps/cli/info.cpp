#include "commands.hpp"
#include "report.hpp"
#include "stage.hpp"

namespace sconce::cli {
namespace {

Report describe(Vec3 point) { return {rounded(point.x), rounded(point.y), rounded(point.z)}; }

void append(Report& list, const std::vector<std::string>& lines) {
  for (const std::string& line : lines) list.push_back(line);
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

  for (const char* list : {"cameras", "clips", "joints", "variants", "warnings"}) report[list] = Report::array();
  for (const Camera& camera : stage.scene().cameras()) report["cameras"].push_back(camera.name());
  for (const Stage::File& file : stage.files()) {
    for (const ClipInfo& clip : file.model.clips()) {
      report["clips"].push_back({{"name", clip.name}, {"duration", rounded(clip.duration)}});
    }
    append(report["joints"], file.model.joints());
    append(report["variants"], file.model.variants());
    append(report["warnings"], file.model.warnings());
  }
  // People have just read them on standard error.
  if (!options.json) report.erase("warnings");
  print(report, options.json);
}

}  // namespace sconce::cli

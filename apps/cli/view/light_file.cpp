#include "light_file.hpp"

#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <fstream>
#include <nlohmann/json.hpp>

#include <sconce/scene.hpp>

#include "level_light.hpp"

namespace sconce::cli {
namespace {

using nlohmann::json;

constexpr const char* kGenerator = "Sconce";

json lightJson(const LightDesc& desc) {
  constexpr std::array kTypes{"point", "spot", "directional", "point", "point", "point", "point"};
  json light{{"name", desc.name},
             {"type", kTypes.at(static_cast<std::size_t>(desc.type))},
             {"color", {desc.color.r, desc.color.g, desc.color.b}},
             {"intensity", desc.intensity}};
  if (desc.range > 0 && desc.type != LightType::kDirectional) light["range"] = desc.range;
  if (desc.type == LightType::kSpot) {
    // glTF wants the inner angle strictly less.
    const float outer = std::max(desc.outerCone, 2e-4F);
    light["spot"] = {{"innerConeAngle", std::min(desc.innerCone, outer - 1e-4F)}, {"outerConeAngle", outer}};
  }
  return light;
}

json nodeJson(const SavedLight& light, std::size_t index) {
  const Vec3 at = light.desc.transform.position;
  const Quat turn = light.desc.transform.rotation;
  json node{
      {"name", light.desc.name}, {"translation", {at.x, at.y, at.z}}, {"rotation", {turn.x, turn.y, turn.z, turn.w}}};
  node["extensions"]["KHR_lights_punctual"]["light"] = index;
  if (const Flicker flicker = light.flicker; flicker.depth > 0) {
    node["extras"]["flicker"] = {{"depth", flicker.depth}, {"frequency", flicker.frequency}, {"seed", flicker.seed}};
  }
  if (light.desc.sourceRadius > 0) node["extras"]["source_radius"] = light.desc.sourceRadius;
  if (light.desc.fogScale != 1) node["extras"]["sconce_fog_scale"] = light.desc.fogScale;
  if (isAreaLight(light.desc.type)) {
    constexpr std::array kShapes{"rectangle", "disc", "tube", "sphere"};
    node["extras"]["sconce_shape"] =
        kShapes.at(static_cast<std::size_t>(light.desc.type) - static_cast<std::size_t>(LightType::kRectangle));
    node["extras"]["sconce_size"] = {light.desc.size.x, light.desc.size.y};
    node["extras"]["sconce_nits"] = light.desc.intensity;
  }
  if (!light.desc.castsShadow) node["extras"]["casts_shadow"] = false;
  if (light.added) node["extras"]["added"] = true;
  if (light.replaces) node["extras"]["replaces"] = *light.replaces;
  return node;
}

/// Throws one of nlohmann's exceptions if a mark is of the wrong kind.
SavedLight savedLightOf(const Light& light) {
  applySavedExtras(light);
  const LevelLight placed = LevelLight::of(light);
  SavedLight saved = placed.toWorld(placed.values);
  const json extras = json::parse(light.node().extras(), nullptr, false);
  if (extras.contains("added")) saved.added = extras["added"].get<bool>();
  if (extras.contains("replaces")) saved.replaces = extras["replaces"].get<LightSignature>();
  return saved;
}

[[noreturn]] void refuseLightFile(const std::filesystem::path& path, const std::string& cause) {
  throw Error(ErrorCode::kBadFile, path.string() + ": " + cause);
}

/// Nothing if there is no such file.
std::optional<std::string> textOf(const std::filesystem::path& path) {
  std::error_code error;
  if (std::filesystem::symlink_status(path, error).type() == std::filesystem::file_type::not_found) return std::nullopt;
  const std::uintmax_t size = std::filesystem::file_size(path, error);
  if (error) refuseLightFile(path, "cannot be read: " + error.message());
  std::string text(size, 0);
  if (!std::ifstream(path, std::ios::binary).read(text.data(), std::ssize(text))) {
    refuseLightFile(path, "cannot be read: " + std::generic_category().message(errno));
  }
  return text;
}

/// A member of an object that is a number from 0 to `most`.
template <class Number>
Number numberIn(const json& object, const char* key, Number fallback,
                Number most = std::numeric_limits<Number>::max()) {
  const auto found = object.find(key);
  if (found == object.end() || !found->is_number()) return fallback;
  const auto value = found->get<double>();
  return value >= 0 && value <= most ? static_cast<Number>(value) : fallback;
}

void replaceFile(const std::filesystem::path& path, const std::string& text) {
  const std::string draft = path.string() + "." + std::to_string(getpid()) + ".tmp";
  std::FILE* file = std::fopen(draft.c_str(), "wbx");
  bool written = file != nullptr && std::fwrite(text.data(), 1, text.size(), file) == text.size() &&
                 std::fflush(file) == 0 && fsync(fileno(file)) == 0;
  written = (file == nullptr || std::fclose(file) == 0) && written;
  if (written && std::rename(draft.c_str(), path.c_str()) == 0) return;
  const std::string cause = std::generic_category().message(errno);
  if (file != nullptr) std::remove(draft.c_str());
  throw Error(ErrorCode::kBadFile, path.string() + ": cannot be written: " + cause);
}

}  // namespace

LightFile::LightFile(std::span<const std::filesystem::path> sources) : path_(sources.front()) {
  const auto isTarget = [&](const std::filesystem::path& source) {
    std::error_code missing;
    return std::filesystem::equivalent(source, path_, missing);
  };
  do {
    path_.replace_extension(".lights.gltf");
  } while (std::ranges::any_of(sources, isTarget));
}

std::vector<SavedLight> LightFile::read() {
  known_.reset();
  const std::optional<std::string> text = textOf(path_);
  if (!text) return {};
  Scene scene;
  const Model model = scene.load(path_, {.log = [](LogLevel, std::string_view) {}});
  if (!model.warnings().empty()) refuseLightFile(path_, model.warnings().front());
  std::vector<SavedLight> lights;
  try {
    const json file = json::parse(*text);
    if (file.value("/asset/generator"_json_pointer, "") != kGenerator)
      refuseLightFile(path_, "the viewer did not write it");
    for (const Light& light : model.place().lights()) lights.push_back(savedLightOf(light));
    if (file.value("nodes", json::array()).size() != lights.size()) refuseLightFile(path_, "it holds more than lights");
  } catch (const json::exception& error) {
    refuseLightFile(path_, error.what());
  }
  known_ = text;
  return lights;
}

void LightFile::write(std::span<const SavedLight> lights) {
  const std::optional<std::string> present = textOf(path_);
  if (present && present != known_) {
    refuseLightFile(path_, known_ ? "not saved, as something else has changed it; F5 reads it, and keeps your edits"
                                  : "not saved, as it has not been read; mend or move it, and F5 keeps your edits");
  }
  if (!present && lights.empty()) throw Error(ErrorCode::kInvalidArgument, "no light has been edited or added");

  json file{{"asset", {{"version", "2.0"}, {"generator", kGenerator}}}, {"scene", 0}};
  file["scenes"].push_back(json::object());
  for (std::size_t i = 0; i < lights.size(); ++i) {
    file["extensionsUsed"][0] = "KHR_lights_punctual";
    file["extensions"]["KHR_lights_punctual"]["lights"].push_back(lightJson(lights[i].desc));
    file["nodes"].push_back(nodeJson(lights[i], i));
    file["scenes"][0]["nodes"].push_back(i);
  }
  const std::string text = file.dump(2, ' ', false, json::error_handler_t::replace) + "\n";
  replaceFile(path_, text);
  known_ = text;
}

void applySavedExtras(const Light& light) {
  const json extras = json::parse(light.node().extras(), nullptr, false);
  if (!extras.is_object()) return;
  light.setSourceRadius(numberIn(extras, "source_radius", 0.F));
  if (const auto casts = extras.find("casts_shadow"); casts != extras.end()) {
    light.setCastsShadow(*casts != false && *casts != 0);
  }
  if (const auto flicker = extras.find("flicker"); flicker != extras.end()) {
    const Flicker plain;
    light.setFlicker({numberIn(*flicker, "depth", plain.depth, 1.F), numberIn(*flicker, "frequency", plain.frequency),
                      numberIn(*flicker, "seed", plain.seed)});
  }
}

}  // namespace sconce::cli

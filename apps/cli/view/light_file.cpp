#include "light_file.hpp"

#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <cstring>
#include <nlohmann/json.hpp>

#include <sconce/error.hpp>

#include "vectors.hpp"

namespace sconce::cli {
namespace {

using nlohmann::json;

json lightJson(const LightDesc& desc) {
  constexpr std::array kTypes{"point", "spot", "directional"};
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

json nodeJson(const Light& light, std::size_t index) {
  const Vec3 at = light.worldPosition();
  const Quat turn = lookAt({}, fromGlm(forwardOf(light.worldMatrix()))).rotation;
  json node{
      {"name", light.name()}, {"translation", {at.x, at.y, at.z}}, {"rotation", {turn.x, turn.y, turn.z, turn.w}}};
  node["extensions"]["KHR_lights_punctual"]["light"] = index;
  if (const Flicker flicker = light.flicker(); flicker.depth > 0) {
    node["extras"]["flicker"] = {{"depth", flicker.depth}, {"frequency", flicker.frequency}, {"seed", flicker.seed}};
  }
  if (light.desc().sourceRadius > 0) node["extras"]["source_radius"] = light.desc().sourceRadius;
  if (!light.castsShadow()) node["extras"]["casts_shadow"] = false;
  return node;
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

std::filesystem::path saveLights(std::span<const Light> lights, std::span<const std::filesystem::path> sources) {
  if (lights.empty()) throw Error(ErrorCode::kInvalidArgument, "no light has been edited or added");
  std::filesystem::path path = sources.front();
  const auto isTarget = [&](const std::filesystem::path& source) {
    std::error_code missing;
    return std::filesystem::equivalent(source, path, missing);
  };
  do {
    path.replace_extension(".lights.gltf");
  } while (std::ranges::any_of(sources, isTarget));

  json file{{"asset", {{"version", "2.0"}, {"generator", "Sconce"}}}, {"scene", 0}};
  file["extensionsUsed"].push_back("KHR_lights_punctual");
  for (std::size_t i = 0; i < lights.size(); ++i) {
    file["extensions"]["KHR_lights_punctual"]["lights"].push_back(lightJson(lights[i].desc()));
    file["nodes"].push_back(nodeJson(lights[i], i));
    file["scenes"][0]["nodes"].push_back(i);
  }
  replaceFile(path, file.dump(2, ' ', false, json::error_handler_t::replace) + "\n");
  return path;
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

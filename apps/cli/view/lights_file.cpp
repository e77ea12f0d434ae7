#include "lights_file.hpp"

#include <algorithm>
#include <set>

#include "properties.hpp"

namespace sconce::cli {
namespace {

struct LevelLamp {
  std::size_t file = 0;
  Light light;
};

bool nearlyEqual(float a, float b) { return std::abs(a - b) <= 1e-5F * std::max({1.F, std::abs(a), std::abs(b)}); }
bool nearlyEqual(glm::vec3 a, glm::vec3 b) {
  return nearlyEqual(a.x, b.x) && nearlyEqual(a.y, b.y) && nearlyEqual(a.z, b.z);
}

/// The extra `replaces` holds these, of the level's light as it was before the edit.
using Signature = std::array<float, 13>;

bool matches(const Light& light, const Signature& signature) {
  const LightDesc desc = light.desc();
  const Vec3 at = light.worldPosition();
  const glm::vec3 aim = forwardOf(light.worldMatrix());
  const Signature own{at.x,       at.y,           at.z,          aim.x,        aim.y,
                      aim.z,      desc.color.r,   desc.color.g,  desc.color.b, desc.intensity,
                      desc.range, desc.innerCone, desc.outerCone};
  return std::ranges::equal(own, signature, [](float a, float b) { return nearlyEqual(a, b); });
}

/// What differs from `before`, which is an empty handle for a light that is added.
Json entryFor(const Light& saved, const Light& before, const Mat4& parent, float unit) {
  const Json old =
      before.valid() ? propertiesOf(before.desc(), before.flicker(), unit) : propertiesOf(LightDesc(), {}, 1);
  const Json all = propertiesOf(saved.desc(), saved.flicker(), unit);
  Json entry = Json::object();
  for (const auto& property : all.items()) {
    if (old.value(property.key(), Json()) != property.value()) entry[property.key()] = property.value();
  }
  if (saved.flicker().depth > 0) entry["flicker_seed"] = saved.flicker().seed;
  if (!before.valid())
    entry.update(
        {{"added", true}, {isAreaLight(saved.type()) ? "shape" : "light", all.value("shape", all.value("light", ""))}});

  const Mat4 world = saved.worldMatrix(), was = before.valid() ? before.worldMatrix() : parent;
  if (!nearlyEqual(toGlm(world)[3], toGlm(was)[3])) entry["position"] = positionUnder(parent, toGlm(world)[3]);
  const bool rolled = isAreaLight(saved.type()) && !nearlyEqual(axisOf(world, 1), axisOf(was, 1));
  const float mirror = before.valid() && before.transform().scale.z < 0 ? -1 : 1;
  if (rolled || !nearlyEqual(forwardOf(world), forwardOf(was)))
    entry["rotation"] = aimUnder(parent, forwardOf(world) * mirror, axisOf(world, 1));
  return entry;
}

class Importer {
 public:
  explicit Importer(const std::vector<LevelFiles::File>& files)
      : files_(files), taken_{std::vector<Json>(files.size(), Json::object()), {}} {
    for (std::size_t file = 0; file < files.size(); ++file) {
      for (const Light& light : files[file].placement.lights()) lamps_.emplace(light.name(), LevelLamp{file, light});
    }
    for (const Node& node : files.front().placement.nodes()) names_.insert(node.lookName());
  }

  void add(const Light& saved) {
    const Json extras = Json::parse(saved.node().extras(), nullptr, false);
    const bool added = extras.contains("added") && extras["added"].get<bool>(), replaces = extras.contains("replaces");
    const auto away = [&](const LevelLamp& lamp) {
      return glm::length(toGlm(lamp.light.worldPosition() - saved.worldPosition()));
    };
    auto nearest = lamps_.end();
    for (auto [named, end] = lamps_.equal_range(saved.name()); named != end; ++named) {
      const LevelLamp& lamp = named->second;
      if (lamp.light.type() != saved.type() || (replaces && !matches(lamp.light, extras["replaces"].get<Signature>())))
        continue;
      if (nearest == lamps_.end() || away(lamp) < away(nearest->second)) nearest = named;
    }
    if (added ? lamps_.contains(saved.name()) : replaces && nearest == lamps_.end()) {
      taken_.outdated.push_back(saved.name());
    } else if (nearest != lamps_.end()) {
      const auto [file, light] = lamps_.extract(nearest).mapped();
      taken_.looks[file]["objects"][light.node().lookName()] =
          entryFor(saved, light, parentMatrixOf(light.node()), files_[file].unit);
    } else {
      std::string name = saved.name();
      for (int number = 2; name.empty() || !names_.insert(name).second; ++number)
        name = saved.name() + " " + std::to_string(number);
      taken_.looks.front()["objects"][name] = entryFor(saved, {}, files_.front().toWorld, files_.front().unit);
    }
  }

  TakenLights finish() { return std::move(taken_); }

 private:
  const std::vector<LevelFiles::File>& files_;
  TakenLights taken_;
  std::multimap<std::string, LevelLamp> lamps_;  // Those that have no edit yet.
  std::set<std::string> names_;
};

}  // namespace

std::filesystem::path lightsFileOf(const std::vector<std::filesystem::path>& sources) {
  std::filesystem::path path = sources.front();
  const auto isTarget = [&](const std::filesystem::path& source) {
    std::error_code missing;
    return std::filesystem::equivalent(source, path, missing);
  };
  do {
    path.replace_extension(".lights.gltf");
  } while (std::ranges::any_of(sources, isTarget));
  return path;
}

TakenLights takeOverLights(const std::filesystem::path& path, const std::vector<LevelFiles::File>& files) {
  const auto refuse = [&](const std::string& cause) { throw Error(ErrorCode::kBadFile, path.string() + ": " + cause); };
  Scene scene;
  const Model model = scene.load(path, {.log = [](LogLevel, std::string_view) {}, .look = false});
  if (!model.warnings().empty()) throw Error(ErrorCode::kBadFile, model.warnings().front());
  if (model.generator() != "Sconce") refuse("the viewer did not write it");
  const Placement placement = model.place();
  if (placement.nodes().size() != placement.lights().size()) refuse("it holds more than lights");
  Importer importer(files);
  try {
    for (const Light& light : placement.lights()) importer.add(light);
  } catch (const Json::exception& error) {
    refuse(error.what());
  }
  return importer.finish();
}

}  // namespace sconce::cli

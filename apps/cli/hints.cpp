#include "hints.hpp"

#include <algorithm>
#include <regex>
#include <set>

#include "light_units.hpp"
#include "report.hpp"
#include "scene_queries.hpp"

namespace sconce::cli {
namespace {

std::string figure(double value) { return Report(rounded(value)).dump(); }
float longestSide(const Box& box) {
  return std::max({box.max.x - box.min.x, box.max.y - box.min.y, box.max.z - box.min.z});
}
std::string nameOf(const Spatial& object) {
  return "'" + (object.name().empty() ? object.node().lookName() : object.name()) + "'";
}

std::string firstFew(const std::set<std::string>& names) {
  constexpr std::size_t kShown = 5;
  std::string text;
  std::size_t count = 0;
  for (auto name = names.begin(); name != names.end() && count < kShown; ++name)
    text += (count++ == 0 ? "" : ", ") + *name;
  return names.size() > kShown ? text + " and " + std::to_string(names.size() - kShown) + " more" : text;
}

float median(std::vector<float> values) {
  if (values.empty()) return 0;
  std::ranges::nth_element(values, values.begin() + std::ssize(values) / 2);
  return values[values.size() / 2];
}

/// Spread evenly over the sphere, by the golden angle.
Vec3 direction(int index, int count) {
  const float y = 1 - (2 * static_cast<float>(index) + 1) / static_cast<float>(count), across = std::sqrt(1 - y * y);
  const float angle = 2.399963F * static_cast<float>(index);
  return {across * std::cos(angle), y, across * std::sin(angle)};
}

class HintFinder {
 public:
  HintFinder(const Scene& scene, const Stage::File& file, std::vector<std::string>& hints)
      : scene_(scene), file_(file), hints_(hints) {
    for (const Light& light : file.placement.lights()) {
      if (isShown(light.node())) lights_.push_back(light);
    }
  }

  void checkSize(bool hasRooms) const {
    constexpr float kSunkShare = 0.2F, kTallestMetres = 30, kFlatRatio = 5, kLowCeilingMillimetres = 1000,
                    kSmallPartMillimetres = 100;
    const auto [low, high] = file_.placement.bounds();
    const Vec3 size = high - low;
    std::vector<float> parts;
    for (const Instance& instance : file_.placement.instances()) parts.push_back(longestSide(instance.bounds()));
    // A wide and low thing is a level, or a floor.
    const bool standsAlone = !hasRooms && kFlatRatio * size.y >= std::max(size.x, size.z);
    if (standsAlone && -low.y > kSunkShare * size.y)
      add("looks sunk: it reaches " + figure(-low.y) + " m below the ground; try --ground");
    if (size.y > kLowCeilingMillimetres && median(parts) > kSmallPartMillimetres) {
      add("looks a thousand times too large: it is " + figure(size.y) +
          " m tall; if it is in millimetres, try --scale 0.001");
    } else if (standsAlone && size.y > kTallestMetres) {
      add("looks a hundred times too large: it is " + figure(size.y) +
          " m tall; if it is in centimetres, try --scale 0.01");
    }
  }

  void checkLights() const {
    const bool character = !file_.model.joints().empty();
    if (scene_.counts().lights == 0 && !character && file_.model.generator().find("Blender") != std::string::npos) {
      add("has no lights, which Blender leaves out unless told; if it is a level, export with Sconce's add-on, "
          "or tick Include > Punctual Lights");
    }
    std::set<std::string> dark, shut;
    for (const Light& light : lights_) {
      const auto [r, g, b] = light.color();
      if (light.intensity() * (r + g + b) == 0) dark.insert(nameOf(light));
      if (const Instance shell = shellOf(light); shell.valid()) shut.insert(nameOf(light) + " in " + nameOf(shell));
    }
    if (!dark.empty())
      add("has lights of 0: " + firstFew(dark) + "; unless a clip turns them on, give them a strength and a colour");
    if (!shut.empty())
      add("has lamps that are shut inside a mesh: " + firstFew(shut) +
          "; mark the mesh sconce_no_shadow, or make it glass");
  }

  [[nodiscard]] float usualCandela() const {
    std::vector<float> candelas;
    for (const Light& light : lights_) {
      if (light.type() != LightType::kDirectional) candelas.push_back(candelaOf(light.desc()));
    }
    return median(candelas);
  }

  /// Blender's standard lighting mode makes lamps 683 times as bright, and leaves emission as it is.
  void checkEmission() const {
    constexpr float kStandardModeCandela = 200, kNitsPerCandela = 0.02F;  // A grey wall, 3 m away.
    float brightest = 0;
    for (const Material& material : file_.model.materials()) {
      const Color glow = material.surface().emissive;
      brightest = std::max({brightest, glow.r, glow.g, glow.b});
    }
    const float usual = usualCandela();
    if (brightest == 0 || usual < kStandardModeCandela || brightest > kNitsPerCandela * usual) return;
    add("has lamps of about " + figure(usual) + " cd, which drown its emission of " + figure(brightest) +
        " nits at most; " + kModeCure);
  }

  void checkDoors() const {
    constexpr float kDrowningRatio = 20;
    if (const float usual = usualCandela(); usual >= kDrowningRatio * LevelOptions().lightIntensity)
      add("has lamps of about " + figure(usual) + " cd, which drown the doors' lights; " + kModeCure);
  }

  /// By the habits of Unreal, Godot and others.
  void checkCollisionMeshes() const {
    const std::regex habit(R"(^(UCX|UBX|USP|UCP|col)_|[-_](conv)?colonly|_col([._]?\d+)?$|collision|collider)",
                           std::regex::icase);
    std::set<std::string> seen, names;
    for (const Instance& instance : file_.placement.instances()) {
      if (!instance.visible() || instance.layers() == 0) continue;
      for (const std::string& name : {instance.name().substr(0, 256), instance.mesh().name().substr(0, 256)}) {
        if (!seen.insert(name).second || !std::regex_search(name, habit)) continue;
        if (isShown(instance.node())) names.insert("'" + name + "'");
        break;
      }
    }
    if (!names.empty())
      add("draws what look like collision meshes: " + firstFew(names) +
          "; mark them sconce_collision_only, or try --hide");
  }

  void checkCameras() const {
    std::set<std::string> blind;
    for (const Camera& camera : file_.placement.cameras()) {
      if (!seesAnything(camera)) blind.insert(nameOf(camera));
    }
    if (!blind.empty())
      add("has cameras that see nothing: " + firstFew(blind) +
          "; turn them or move their clipping planes, or try --frame-all");
  }

 private:
  static constexpr const char* kModeCure = "export with Sconce's add-on, or try the lighting mode Unitless";

  void add(const std::string& hint) const { hints_.push_back(file_.path.string() + " " + hint); }

  /// A mesh that takes all of a lamp's light close by, or an empty handle.
  [[nodiscard]] Instance shellOf(const Light& light) const {
    constexpr int kRays = 24;
    constexpr float kFixtureMetres = 0.75F;
    if (light.type() == LightType::kDirectional || !light.castsShadow()) return {};
    const std::array<float, 16> m = light.worldMatrix().elements;
    const Vec3 place{m[12], m[13], m[14]}, ahead{-m[8], -m[9], -m[10]};
    const float length = std::hypot(ahead.x, ahead.y, ahead.z);
    const float scatter = light.type() == LightType::kSpot && length > 0 ? 0.99F * std::sin(light.desc().outerCone) : 0;
    std::optional<RayHit> hit;
    for (int i = 0; i < kRays; ++i) {
      const Vec3 way = scatter > 0 ? ahead * (1 / length) + direction(i, kRays) * scatter : direction(i, kRays);
      hit = firstBlocker(scene_, {place, way}, kFixtureMetres);
      if (!hit) return {};
    }
    return hit ? hit->instance : Instance();
  }

  [[nodiscard]] bool seesAnything(const Camera& camera) const {
    constexpr Size kGrid{32, 18};
    const std::vector<Instance> inView = scene_.query(camera, 16.F / 9).instances;
    // A small thing may lie between the rays.
    const Vec3 eye = camera.worldPosition();
    const auto surrounds = [&](const Instance& instance) {
      const auto [low, high] = instance.bounds();
      return low.x <= eye.x && eye.x <= high.x && low.y <= eye.y && eye.y <= high.y && low.z <= eye.z &&
             eye.z <= high.z;
    };
    if (!std::ranges::all_of(inView, surrounds)) return true;
    for (int y = 0; y < kGrid.height && !inView.empty(); ++y) {
      for (int x = 0; x < kGrid.width; ++x) {
        const Ray ray = camera.rayThrough({static_cast<float>(x) + 0.5F, static_cast<float>(y) + 0.5F}, kGrid);
        if (scene_.raycast(ray, camera.lens().farPlane)) return true;
      }
    }
    return false;
  }

  const Scene& scene_;
  const Stage::File& file_;
  std::vector<std::string>& hints_;
  std::vector<Light> lights_;
};

}  // namespace

std::vector<std::string> findHints(Stage& stage) {
  std::vector<std::string> hints;
  const LevelDesc& level = stage.rooms().level().desc();
  for (const Stage::File& file : stage.files()) {
    const HintFinder finder(stage.scene(), file, hints);
    finder.checkSize(!level.rooms.empty());
    finder.checkLights();
    finder.checkEmission();
    if (!level.doors.empty()) finder.checkDoors();
    finder.checkCollisionMeshes();
    finder.checkCameras();
  }
  return hints;
}

}  // namespace sconce::cli

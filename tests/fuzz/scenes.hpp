#pragma once

#include <map>

#include <sconce/level.hpp>
#include <sconce/scene.hpp>

#include "fuzzing.hpp"

namespace sconce::fuzzing {

using Files = std::map<std::filesystem::path, std::string>;

/// Reads those files and no others, with a look if there is one, and prints no warnings.
inline LoadOptions reading(const Files& files) {
  const auto read = [&files](const std::filesystem::path& path) -> std::optional<std::vector<std::uint8_t>> {
    const auto found = files.find(path);
    if (found == files.end()) return std::nullopt;
    return std::vector<std::uint8_t>(found->second.begin(), found->second.end());
  };
  return {.read = read,
          .log = [](LogLevel, std::string_view) {},
          .jobs = [](const std::function<void()>& job) { job(); },
          .look = true};
}

/// "level.gltf" and the image "slats.png". The level has the names that the tests' looks use: a wall, with lamps and
/// fog below it. The wall and the first lamp have these extras.
inline Files smallLevel(const std::string& extras) {
  using namespace std::string_literals;
  const std::string light = R"("extensions": {"KHR_lights_punctual": {"light": 0}})";
  const std::string level = R"({"asset": {"version": "2.0"},
      "buffers": [{"byteLength": 36, "uri": "data:;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA"}],
      "bufferViews": [{"buffer": 0, "byteLength": 36}],
      "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
      "materials": [{"name": "Brick"}], "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}],
      "extensions": {"KHR_lights_punctual": {"lights": [{"type": "spot", "intensity": 50, "range": 8}]}},
      "nodes": [{"name": "Wall", "mesh": 0, "children": [1, 2, 3, 4], "extras": )" +
                            extras + R"(},
                {"name": "Lamp", "translation": [1, 2, 3], )" +
                            light + R"(, "extras": )" + extras + R"(},
                {"name": "Lamp", )" +
                            light + "}, {" + light + R"(},
                {"name": "Mist", "extras": {"sconce_fog": "box", "sconce_fog_density": 2}}]})";
  const std::string greyTexel =
      "\x89\x50\x4E\x47\x0D\x0A\x1A\x0A\x00\x00\x00\x0D\x49\x48\x44\x52\x00\x00\x00\x01\x00\x00\x00\x01"
      "\x08\x00\x00\x00\x00\x3A\x7E\x9B\x55\x00\x00\x00\x0A\x49\x44\x41\x54\x78\x9C\x63\x68\x00\x00\x00"
      "\x82\x00\x81\x77\xCD\x72\xB6\x00\x00\x00\x00\x49\x45\x4E\x44\xAE\x42\x60\x82"s;
  return {{"level.gltf", level}, {"slats.png", greyTexel}};
}

/// A file may bring no value that the API would refuse, since the renderer counts on those checks.
inline void requireValidValues(Scene& scene, const Model& model) {
  requireSuccess([&] {
    for (const Light& light : scene.lights()) {
      LightDesc desc = light.desc();
      desc.transform = {};
      const Light copy = scene.addLight(desc);
      copy.setFlicker(light.flicker());
      copy.remove();
    }
    for (const Material& material : model.materials()) material.setSurface(material.surface());
    for (const Camera& camera : scene.cameras()) camera.setLens(camera.lens());
    for (const FogVolume& volume : scene.fogVolumes()) volume.setFog(volume.fog());
    for (const Emitter& emitter : scene.emitters()) emitter.setDesc(emitter.desc());
    for (const Decal& decal : scene.decals()) decal.setDesc(decal.desc());
    std::ignore = model.settings();
  });
}

/// What a game does with a placed level in a frame.
inline void play(Scene& scene, const Model& model, const Placement& placement) {
  requireSuccess([&] {
    placement.animator().playAll();
    scene.advance(0.75);
    std::ignore = scene.bounds();
    std::ignore = scene.raycast({.origin = {0.25F, 0.25F, 5}});
    for (const Emitter& emitter : scene.emitters()) std::ignore = emitter.particleCount();
  });
  requireValidValues(scene, model);
  try {
    Level level(scene, readLevel(placement), {.log = [](LogLevel, std::string_view) {}});
    level.update({level.solids().slide({{0, 1, 2}, 0.4F}, {0, -1, -4}).center, 0.4F}, 0.1F);
  } catch (const Error&) {
    // Marks that make no sense as rooms and doors.
  }
}

inline void requireUnloadLeavesNothing(Scene& scene, const Model& model) {
  model.unload();
  const SceneCounts left = scene.counts();
  require(
      left.nodes + left.instances + left.lights + left.cameras + left.meshes + left.materials + left.textures == 0 &&
          scene.fogVolumes().empty() && scene.emitters().empty() && scene.decals().empty(),
      "unloading has left something in the scene");
}

}  // namespace sconce::fuzzing

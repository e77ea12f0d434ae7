// Takes the input for a look. Setting it on a placed level must give what loading the level with it gives, taking it
// off must give the plain level back, and one that is refused must change nothing.

#include <sstream>

#include "assets/text.hpp"
#include "scenes.hpp"

namespace sconce::fuzzing {
namespace {

/// All that a look can change, by value.
struct Snapshot {
  std::string nodes;
  std::vector<Surface> surfaces;
  std::size_t fogVolumes = 0, emitters = 0, decals = 0;
  Settings settings;

  bool operator==(const Snapshot&) const = default;
};

Snapshot snapshotOf(const Scene& scene, const Model& model, const Placement& placement) {
  std::ostringstream text;
  for (const Node& node : placement.nodes()) {
    text << node.lookName() << node.name() << node.visible() << node.children().size();
    for (const float element : node.worldMatrix().elements) text << ' ' << element;
    if (const Light light = node.light(); light.valid()) {
      const LightDesc desc = light.desc();
      text << static_cast<int>(desc.type) << desc.intensity << desc.color.g << light.range() << desc.outerCone
           << desc.size.x << desc.sourceRadius << desc.castsShadow << light.flicker().depth << light.pattern().valid();
    }
    for (const Instance& instance : node.instances())
      text << instance.visible() << instance.layers() << instance.castsShadow() << instance.material().lookName();
  }
  Snapshot snapshot{text.str(),      {}, scene.fogVolumes().size(), scene.emitters().size(), scene.decals().size(),
                    model.settings()};
  for (const Material& material : model.materials()) snapshot.surfaces.push_back(material.surface());
  return snapshot;
}

}  // namespace

void exercise(std::span<const std::uint8_t> input) {
  if (input.empty()) return;  // For setLook that is no look, and in a file it is an error.
  Files files = smallLevel(R"({"sconce_solid": 1, "sconce_flicker": 0.5})");
  const LoadOptions options = reading(files);
  Scene scene;
  Model model;
  requireSuccess([&] { model = scene.load("level.gltf", options); });
  const Placement placement = model.place();
  const Snapshot plain = snapshotOf(scene, model, placement);
  try {
    model.setLook(asText(input), options);
  } catch (const Error&) {
    require(snapshotOf(scene, model, placement) == plain, "a look that was refused has changed the level");
    throw;
  }

  requireSuccess([&] {
    files["level.sconce.json"] = asText(input);
    Scene fresh;
    const Model loaded = fresh.load("level.gltf", options);
    require(snapshotOf(scene, model, placement) == snapshotOf(fresh, loaded, loaded.place()),
            "setting a look differs from loading it");
    play(scene, model, placement);
    model.setLook("");
    require(snapshotOf(scene, model, placement) == plain, "taking a look off does not restore the level");
    requireUnloadLeavesNothing(scene, model);
  });
}

}  // namespace sconce::fuzzing

// Takes the input for the extras of a mesh and of a light. Loads that level as it is and scaled, and plays it.

#include "assets/text.hpp"
#include "scenes.hpp"

void sconce::fuzzing::exercise(std::span<const std::uint8_t> input) {
  const Files files = smallLevel(std::string(asText(input)));
  LoadOptions options = reading(files);
  for (const float scale : {1.F, 1e-3F, 1e3F}) {
    options.fixUp.scale = scale;
    Scene scene;
    const Model model = scene.load("level.gltf", options);
    play(scene, model, model.place());
    requireUnloadLeavesNothing(scene, model);
  }
}

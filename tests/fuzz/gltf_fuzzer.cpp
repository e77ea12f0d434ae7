// Loads the input as a model, with its Draco and meshopt data, images and marks. Places it, and plays it.

#include <algorithm>

#include "assets/load_gltf.hpp"
#include "assets/text.hpp"
#include "scenes.hpp"

namespace sconce::fuzzing {
namespace {

/// What the GPU would read past.
void requireSafeToDraw(const MeshGeometry& mesh) {
  const std::size_t count = mesh.positions.size();
  const auto fits = [&](const auto& values) { return values.empty() || values.size() == count; };
  const auto targetFits = [&](const MorphTarget& target) {
    return target.positions.size() == count && fits(target.normals) && fits(target.tangents);
  };
  const bool safe = std::ranges::max(mesh.indices) < count && fits(mesh.normals) && fits(mesh.tangents) &&
                    fits(mesh.uv0) && fits(mesh.uv1) && fits(mesh.colors) && fits(mesh.influences) &&
                    std::ranges::all_of(mesh.morphTargets, targetFits);
  require(safe, "a mesh's indices or attributes do not match its vertices");
}

}  // namespace

void exercise(std::span<const std::uint8_t> input) {
  const Files files{{"model.glb", std::string(asText(input))}};
  LoadOptions options = reading(files);
  // A few bytes can rightly describe a large image, or many instances.
  options.limits = {.decodedBytes = 4 << 20, .imageSide = 256};
  for (const MeshData& mesh : loadGltf("model.glb", options).meshes) {
    for (const PrimitiveData& primitive : mesh.primitives) requireSafeToDraw(*primitive.geometry);
  }

  Scene scene;
  const Model model = scene.add(loadAsset("model.glb", options));
  const Placement placement = model.place();
  for (const std::string& variant : model.variants()) placement.setVariant(variant);
  play(scene, model, placement);
  requireUnloadLeavesNothing(scene, model);
}

}  // namespace sconce::fuzzing

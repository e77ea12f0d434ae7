// Loads the input as a model, places it and poses it. Any outcome but success or a sconce::Error is a finding.

#include <algorithm>
#include <cstdlib>

#include <sconce/scene.hpp>

#include "assets/load_gltf.hpp"

namespace sconce {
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
  if (!safe) std::abort();
}

void exercise(std::span<const std::uint8_t> bytes) {
  const LoadOptions options{
      .read = [&](const std::filesystem::path&) { return std::vector(bytes.begin(), bytes.end()); },
      .log = [](LogLevel, std::string_view) {}};
  for (const MeshData& mesh : loadGltf("model.glb", options).meshes) {
    for (const PrimitiveData& primitive : mesh.primitives) requireSafeToDraw(*primitive.geometry);
  }

  Scene scene;
  const Model model = scene.load("model.glb", options);
  const Placement placement = model.place();
  if (!model.clips().empty()) placement.animator().play(0);
  scene.advance(0.75);
  std::ignore = scene.bounds();
  std::ignore = scene.raycast({.origin = {0.25F, 0.25F, 5}});
  model.unload();
}

}  // namespace
}  // namespace sconce

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  try {
    sconce::exercise({data, size});
  } catch (const sconce::Error&) {
    // A refusal is a right answer.
  }
  return 0;
}

#include "assets/gltf/meshes.hpp"

#include <numeric>
#include <unordered_map>

#include "assets/limits.hpp"
#include "core/parallel_for.hpp"
#include "core/progress.hpp"

namespace sconce::gltf {
namespace {

/// Geometry to build. Primitives that differ only in their material share one.
struct Job {
  Json primitive;
  UvLayout layout;
  std::string label;
  std::shared_ptr<const MeshGeometry> geometry;
};

std::string geometryKey(Json primitive, const UvLayout& layout) {
  std::string key;
  for (const Json part : {primitive["attributes"], primitive["indices"], primitive["mode"], primitive["targets"],
                          primitive.extension("KHR_draco_mesh_compression")}) {
    key += part.text() + ';';
  }
  return key + std::to_string(layout.sets[0]) + ';' + std::to_string(layout.sets[1]) + ';' +
         std::to_string(layout.normalMapSet);
}

std::vector<std::uint32_t> readVariantMaterials(Json primitive, std::uint32_t fallback, std::size_t variantCount,
                                                std::size_t materialCount) {
  std::vector<std::uint32_t> materials;
  for (const Json mapping : primitive.extension("KHR_materials_variants")["mappings"].items()) {
    materials.resize(variantCount, fallback);
    const std::uint32_t material = mapping.need("material").index(materialCount);
    for (const Json variant : mapping["variants"].items()) materials[variant.index(variantCount)] = material;
  }
  return materials;
}

/// Exporters agree on extras.targetNames, though glTF does not define it.
std::vector<std::string> readMorphNames(Json mesh) {
  std::vector<std::string> names(morphTargetCount(mesh));
  const Json list = !names.empty() && mesh["extras"].isObject() ? mesh["extras"]["targetNames"] : Json();
  const std::vector<Json> given = list.isArray() ? list.items() : std::vector<Json>();
  for (std::size_t i = 0; i < std::min(names.size(), given.size()); ++i) {
    if (given[i].isString()) names[i] = given[i].string();
  }
  return names;
}

/// Some exporters leave the targets off a primitive that they do not move.
void padMorphTargets(std::shared_ptr<const MeshGeometry>& geometry, std::size_t count, const Buffers& buffers) {
  if (geometry->morphTargets.size() == count) return;
  const std::size_t vertexCount = geometry->positions.size();
  buffers.reserveDecoded((count + 8) * vertexCount * sizeof(glm::vec3));
  const auto padded = std::make_shared<MeshGeometry>(*geometry);
  padded->morphTargets.resize(count, {std::vector(vertexCount, glm::vec3(0)), {}, {}});
  geometry = padded;
}

}  // namespace

std::size_t morphTargetCount(Json mesh) {
  std::size_t count = 0;
  for (const Json primitive : mesh["primitives"].items()) count = std::max(count, primitive["targets"].items().size());
  limits::check(count, limits::kMorphTargets, "the number of a mesh's morph targets");
  return count;
}

void readMeshes(const Document& document, std::span<const std::uint32_t> used, std::span<const UvLayout> layouts,
                ModelData& model) {
  for (const Json variant : document.root.extension("KHR_materials_variants")["variants"].items()) {
    model.variants.push_back(nameOf(variant));
  }
  const auto defaultMaterial = [&] {
    if (model.materials.size() == layouts.size())
      model.materials.push_back({"default", {.metallic = 1, .roughness = 1}});
    return static_cast<std::uint32_t>(layouts.size());
  };

  const std::vector<Json> meshes = document.root["meshes"].items();
  std::vector<Job> jobs;
  std::vector<std::size_t> jobOfGeometry;
  std::unordered_map<std::string, std::size_t> jobByKey;
  for (const std::uint32_t index : used) {
    MeshData& mesh = model.meshes.emplace_back(MeshData{nameOf(meshes[index]), {}, readMorphNames(meshes[index])});
    for (const Json primitive : meshes[index]["primitives"].items()) {
      const std::uint32_t given = primitive["material"].index(layouts.size());
      const std::uint32_t material = given == kNone ? defaultMaterial() : given;
      mesh.primitives.push_back(
          {nullptr, material, readVariantMaterials(primitive, material, model.variants.size(), layouts.size())});
      document.buffers.reserveDecoded(mesh.primitives.back().variantMaterials.size() * sizeof(std::uint32_t));

      const auto layoutOf = [&](std::uint32_t of) { return of < layouts.size() ? layouts[of] : UvLayout(); };
      const auto request = [&](const UvLayout& layout) {
        const auto [entry, isNew] = jobByKey.try_emplace(geometryKey(primitive, layout), jobs.size());
        jobOfGeometry.push_back(entry->second);
        if (!isNew) return;
        document.buffers.reserveDecoded(decodedSize(primitive, document.buffers));
        jobs.push_back({primitive, layout, labelOf("mesh", meshes[index], index), nullptr});
      };
      request(layoutOf(material));
      PrimitiveData& added = mesh.primitives.back();
      const auto readsOtherSets = [&](std::uint32_t other) { return layoutOf(other).sets != layoutOf(material).sets; };
      if (std::ranges::none_of(added.variantMaterials, readsOtherSets)) continue;
      document.buffers.reserveDecoded(added.variantMaterials.size() * 4 * sizeof(void*));
      added.variantGeometries.resize(added.variantMaterials.size());
      for (const std::uint32_t other : added.variantMaterials) request(layoutOf(other));
    }
  }

  const auto workOf = [&](const Job& job) { return static_cast<double>(decodedSize(job.primitive, document.buffers)); };
  Progress progress(document.progress, std::transform_reduce(jobs.begin(), jobs.end(), 0.0, std::plus(), workOf));
  parallelFor(jobs.size(), [&](std::size_t i) {
    const auto advance = [&progress, work = workOf(jobs[i])](double share) { progress.advance(share * work); };
    jobs[i].geometry = readPrimitive(jobs[i].primitive, jobs[i].layout, jobs[i].label, document, advance);
    if (!jobs[i].geometry) document.warnings.add(jobs[i].label + ": a primitive with nothing to draw is left out");
  });
  progress.finish();

  auto job = jobOfGeometry.begin();
  for (MeshData& mesh : model.meshes) {
    for (PrimitiveData& primitive : mesh.primitives) {
      primitive.geometry = jobs[*job++].geometry;
      for (auto& geometry : primitive.variantGeometries) geometry = jobs[*job++].geometry;
    }
    std::erase_if(mesh.primitives, [](const PrimitiveData& primitive) { return !primitive.geometry; });
    for (PrimitiveData& primitive : mesh.primitives) {
      padMorphTargets(primitive.geometry, mesh.morphNames.size(), document.buffers);
      for (auto& other : primitive.variantGeometries) padMorphTargets(other, mesh.morphNames.size(), document.buffers);
    }
  }
}

}  // namespace sconce::gltf

#include "assets/load_gltf.hpp"

#include "assets/gltf/animations.hpp"
#include "assets/gltf/container.hpp"
#include "assets/gltf/lights_and_cameras.hpp"
#include "assets/gltf/materials.hpp"
#include "assets/gltf/meshes.hpp"
#include "assets/gltf/nodes.hpp"
#include "assets/limits.hpp"
#include "assets/load_look.hpp"
#include "assets/shell_pattern.hpp"
#include "core/log.hpp"
#include "core/work_scope.hpp"
#include "platform/paths.hpp"

namespace sconce {
namespace {

/// KHR_xmp_json_ld holds only metadata.
constexpr auto kKnownExtensions = std::to_array<std::string_view>({
    "EXT_mesh_gpu_instancing",
    "EXT_meshopt_compression",
    "EXT_texture_webp",
    "KHR_animation_pointer",
    "KHR_draco_mesh_compression",
    "KHR_lights_punctual",
    "KHR_materials_anisotropy",
    "KHR_materials_clearcoat",
    "KHR_materials_diffuse_transmission",
    "KHR_materials_dispersion",
    "KHR_materials_emissive_strength",
    "KHR_materials_ior",
    "KHR_materials_iridescence",
    "KHR_materials_pbrSpecularGlossiness",
    "KHR_materials_sheen",
    "KHR_materials_specular",
    "KHR_materials_transmission",
    "KHR_materials_unlit",
    "KHR_materials_variants",
    "KHR_materials_volume",
    "KHR_mesh_quantization",
    "KHR_node_visibility",
    "KHR_texture_basisu",
    "KHR_texture_transform",
    "KHR_xmp_json_ld",
});

void checkVersion(Json root) {
  if (!root.isObject() || !root["asset"]) root.fail("this JSON is not glTF: it has no 'asset'");
  const Json asset = root["asset"];
  const std::string_view version = asset.need("version").string(), least = asset["minVersion"].string("2.0");
  if (!version.starts_with("2.") && version != "2")
    root.fail("glTF version " + inQuotes(version) + " is not supported, only 2");
  if (least != "2.0") root.fail("it needs glTF version " + inQuotes(least) + " (minVersion); only 2.0 is supported");
}

void checkExtensions(Json root, gltf::Warnings& warnings) {
  const auto known = [](Json name) {
    return std::ranges::find(kKnownExtensions, name.string()) != kKnownExtensions.end();
  };
  for (const Json name : root["extensionsRequired"].items()) {
    if (!known(name)) root.fail("it requires the extension " + inQuotes(name.string()) + ", which is not supported");
  }
  for (const Json name : root["extensionsUsed"].items()) {
    if (!known(name)) warnings.add("the extension " + inQuotes(name.string()) + " is not supported and is ignored");
  }
}

/// What a placed copy would cost in every frame.
void checkPlaced(const ModelData& model, const LoadLimits& most) {
  std::uint64_t triangles = 0, lights = 0;
  for (const NodeData& node : model.nodes) {
    const Marks* marks = model.marksOf(node);
    if (marks != nullptr ? marks->light.has_value() : node.light != kNone) ++lights;
    if (node.mesh == kNone) continue;
    const std::size_t copies = node.details == kNone ? 0 : model.nodeDetails[node.details].copies.size();
    for (const PrimitiveData& primitive : model.meshes[node.mesh].primitives)
      triangles += std::max<std::size_t>(copies, 1) * triangleCountOf(*primitive.geometry);
  }
  for (const auto& [name, entry] : model.look.objects)
    lights += entry.contains("light") || entry.contains("shape") ? 1 : 0;
  limits::check(triangles, most.triangles, "the number of placed triangles");
  limits::check(lights, most.lights, "the number of placed lights");
}

void hide(const std::string& pattern, ModelData& model, gltf::Warnings& warnings) {
  const auto matches = [&](const std::string& name) { return matchesShellPattern(name, pattern); };
  bool any = false;
  for (NodeData& node : model.nodes) {
    if (!matches(node.name) && (node.mesh == kNone || !matches(model.meshes[node.mesh].name))) continue;
    node.visible = false;
    any = true;
  }
  if (!any) warnings.add("there is nothing to hide that matches " + inQuotes(pattern));
}

ModelData readModel(const std::filesystem::path& path, gltf::Resources& resources, const LoadOptions& options,
                    gltf::Warnings& warnings) {
  const gltf::Container container = gltf::openContainer(resources.model());
  const JsonDocument json(container.json);
  for (const std::string& repair : json.repairs()) warnings.add(repair);
  checkVersion(json.root());
  checkExtensions(json.root(), warnings);
  const gltf::Buffers buffers(json.root(), container.binary, resources);
  const gltf::Document document{json.root(), resources, buffers, warnings, options.progress};

  WorkScope::throwIfCancelled();
  ModelData model{.path = path};
  if (const Json generator = json.root()["asset"]["generator"]; generator.isString())
    model.generator = generator.string();
  if (const Json extras = json.root()["extras"]; extras.isObject())
    model.settings = readSettings(extras["sconce_settings"], path.parent_path());
  const gltf::NodeTree tree = gltf::readNodeTree(document, options.scene);
  model.lights = gltf::readLights(document);
  model.cameras = gltf::readCameras(document);
  const std::vector<std::uint32_t> usedMeshes = gltf::readNodes(document, tree, model);
  const std::vector<gltf::UvLayout> layouts = gltf::readMaterials(document, model);
  gltf::readMeshes(document, usedMeshes, layouts, model);
  for (const std::string& pattern : options.hide) hide(pattern, model, warnings);
  gltf::readSkins(document, tree, model);
  gltf::readClips(document, tree, model);
  return model;
}

ModelData readFiles(const std::filesystem::path& path, const LoadOptions& options, gltf::Warnings& warnings) {
  gltf::Resources resources(path.parent_path(), options, warnings);
  resources.readModel(path);
  const auto namingTheFile = [&](const auto& step) {
    try {
      return step();
    } catch (const Error& error) {
      failForFile(path, error.what());
    }
  };
  ModelData model = namingTheFile([&] { return readModel(path, resources, options, warnings); });
  loadMarkImagesAndLook(model, options.look.value_or(!options.read), resources, warnings);
  namingTheFile([&] { checkPlaced(model, options.limits); });
  return model;
}

}  // namespace

ModelData loadGltf(const std::filesystem::path& path, const LoadOptions& options) {
  limits::check(options.limits);
  gltf::Warnings warnings;
  ModelData model;
  try {
    model = readFiles(path, options, warnings);
  } catch (const std::bad_alloc&) {
    failForFile(path, "there is not enough memory to load it");
  }
  model.source = printable(platform::toUtf8(path));
  for (const std::string& warning : warnings.take()) {
    logTo(options.log, LogLevel::kWarning, model.warnings.emplace_back(model.source + ": " + warning));
  }
  return model;
}

}  // namespace sconce

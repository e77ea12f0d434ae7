// Bad input and limits.

#include <gmock/gmock.h>

#include "assets/limits.hpp"
#include "support/gltf_file.hpp"
#include "support/temp_folder.hpp"

namespace sconce::test {
namespace {

using namespace std::string_literals;
using testing::AllOf, testing::ElementsAre, testing::HasSubstr, testing::Not, testing::StartsWith;

void expectRefusal(const std::string& bytes, const std::string& cause) {
  EXPECT_THAT(refusalOf([&] { load(bytes); }),
              AllOf(StartsWith("model.glb: "), HasSubstr(cause), Not(HasSubstr("\n"))));
}

/// Has something of every kind. Accessors: 0 positions, 1 indices, 2 joints, 3 weights, 4 times, 5 keys, and for
/// tests to point at, 6 falling times and 7 positions with a NaN.
GltfFile richFile() {
  GltfFile file;
  file.setInPrimitive("indices", file.addAccessor<std::uint16_t>({0, 1, 2}, 1));
  file.setAttribute("JOINTS_0", std::vector<std::uint8_t>(12, 1), 4);
  file.setAttribute("WEIGHTS_0", std::vector<float>(12, 0.25F), 4);
  file.addAccessor({0, 1, 2}, 1);
  file.addAccessor(std::vector<float>(9), 3);
  file.addAccessor({0, 2, 1}, 1);
  file.addAccessor({0, 0, 0, 1, 0, 0, 0, std::numeric_limits<float>::quiet_NaN(), 0}, 3);
  file.embedImage(encodePng({1, 1}, 0, 8, "a"));
  file.set("/nodes", R"([{'mesh': 0, 'skin': 0, 'children': [1]}, {'children': [2], 'camera': 0},
                         {'extensions': {'KHR_lights_punctual': {'light': 0}}}])");
  file.set("/skins/0/joints", "[1, 2]").set("/extensions/KHR_lights_punctual/lights", "[{'type': 'point'}]");
  file.set("/cameras/0", "{'type': 'perspective', 'perspective': {'yfov': 1, 'znear': 1}}");
  file.set("/animations/0", R"({'name': 'walk', 'samplers': [{'input': 4, 'output': 5}],
                                'channels': [{'sampler': 0, 'target': {'node': 1, 'path': 'translation'}}]})");
  return file;
}

TEST(GltfRefusal, EachFaultIsNamedWithItsPlace) {
  struct Fault {
    const char *place, *value, *cause;
  };
  const std::vector<Fault> faults{
      {"/asset", "null", "not glTF"},
      {"/asset/version", "'1.0'", "version '1.0'"},
      {"/asset/minVersion", "'2.1'", "version '2.1'"},
      {"/extensionsRequired", "['ACME_magic']", "requires the extension 'ACME_magic'"},
      {"/scene", "1", "scene: index 1 is out of range"},
      {"/scenes/0/nodes/0", "3", "scenes[0].nodes[0]: index 3"},
      {"/nodes", "{}", "nodes: must be an array"},
      {"/nodes/0/mesh", "-1", "nodes[0].mesh: index -1"},
      {"/nodes/0/mesh", "0.5", "nodes[0].mesh: must be a whole number"},
      {"/nodes/0/mesh", "'0'", "nodes[0].mesh: must be an index"},
      {"/nodes/0/skin", "1", "nodes[0].skin: index 1"},
      {"/nodes/1/camera", "1", "nodes[1].camera: index 1"},
      {"/nodes/2/extensions/KHR_lights_punctual/light", "1", "light: index 1"},
      {"/nodes/2/children", "[0]", "cycle"},
      {"/nodes/0/children", "[0]", "cycle"},
      {"/nodes/0/children", "[1, 2]", "two parents"},
      {"/nodes/0/translation", "[1, 2]", "nodes[0].translation: must hold 3 numbers"},
      {"/nodes/0/scale", "[1, 1e39, 1]", "nodes[0].scale[1]: the number is too large"},
      {"/meshes/0/primitives/0/mode", "7", "not a primitive mode"},
      {"/meshes/0/primitives/0/material", "1", "material: index 1"},
      {"/meshes/0/primitives/0/indices", "4", "indices must be unsigned integers"},
      {"/meshes/0/primitives/0/attributes/POSITION", "8", "POSITION: index 8"},
      {"/meshes/0/primitives/0/attributes/POSITION", "7", "POSITION of vertex 2 is not finite"},
      {"/meshes/0/primitives/0/attributes/NORMAL", "4", "need 3 components"},
      {"/accessors/0/count", "2", "vertex index 2 is out of range"},
      {"/accessors/0/count", "4", "accessors[0]: it runs past the end"},
      {"/accessors/0/byteOffset", "4294967295", "accessors[0]: it runs past the end"},
      {"/accessors/0/componentType", "5124", "not a component type"},
      {"/accessors/0/type", "'VEC5'", "not an accessor type"},
      {"/accessors/3/count", "2", "WEIGHTS_0 has 2 elements"},
      {"/accessors/0/sparse",
       "{'count': 2, 'indices': {'bufferView': 2, 'componentType': 5121}, 'values': {'bufferView': 0}}",
       "must increase"},
      {"/accessors/0/sparse",
       "{'count': 1, 'indices': {'bufferView': 8, 'componentType': 5121}, 'values': {'bufferView': 0}}",
       "index 137 is out of range"},
      {"/bufferViews/0/byteStride", "4", "larger than its view's stride"},
      {"/bufferViews/0/byteLength", "9999", "bufferViews[0]: it runs past the end"},
      {"/buffers/0/byteLength", "9999", "the BIN chunk is cut off"},
      {"/buffers/0/uri", "'gone.bin'", "'gone.bin' is missing"},
      {"/buffers/0/uri", "'data:;base64,*'", "data URI is malformed"},
      {"/buffers/0/uri", "'https://example.invalid/a.bin'", "not a relative path"},
      {"/buffers/0/uri", "'/a.bin'", "not a relative path"},
      {"/textures/0/source", "1", "textures[0].source: index 1"},
      {"/textures/0/sampler", "0", "textures[0].sampler: index 0"},
      {"/cameras/0/type", "'fisheye'", "not a type of camera"},
      {"/extensions/KHR_lights_punctual/lights/0/type", "'area'", "not a type of light"},
      {"/skins/0/joints", "[1]", "nodes[0]: joint index 1"},
      {"/skins/0/joints", "[1, 3]", "skins[0].joints[1]: index 3"},
      {"/animations/0/samplers/0/input", "6", "the key times of clip 'walk' are out of order"},
      {"/animations/0/samplers/0/output", "7", "the keys of clip 'walk' is not finite"},
      {"/animations/0/samplers/0/interpolation", "'CUBICSPLINE'", "do not match its 3 key times"},
      {"/animations/0/channels/0/sampler", "1", "sampler: index 1"},
      {"/animations/0/channels/0/target/node", "3", "node: index 3"},
  };
  EXPECT_THAT(load(richFile()).warnings, testing::IsEmpty());
  for (const Fault& fault : faults) {
    SCOPED_TRACE(fault.place);
    expectRefusal(richFile().set(fault.place, fault.value).glb(), fault.cause);
  }
}

TEST(GltfRefusal, AFileCutOffAnywhere) {
  for (const std::string& whole : {GltfFile().glb(), GltfFile().gltf()}) {
    for (std::size_t size = 4; size < whole.size(); size += 7) expectRefusal(whole.substr(0, size), "cut off");
  }
}

TEST(GltfRefusal, OtherFormatsAreNamed) {
  expectRefusal("", "the file is empty");
  expectRefusal("Kaydara FBX Binary  \0\x1A"s, "an FBX file");
  expectRefusal("# cube\nv 0 0 0\n", "a Wavefront OBJ file");
  expectRefusal("BLENDER-v400", "a Blender .blend file");
  expectRefusal("version https://git-lfs.github.com/spec/v1\noid sha256:0\n", "a Git LFS pointer");
  expectRefusal("\xFF\xFE{\0"s, "UTF-16");
  expectRefusal(GltfFile().glb().replace(4, 1, "\x01"), "GLB version 1");
}

TEST(GltfRefusal, NoControlCodeReachesAMessage) {
  expectRefusal(GltfFile().set("/extensionsRequired", R"(['\u001b[2J\n\u009b'])").glb(), R"('\x1b[2J\x0a\xc2\x9b')");
}

TEST(GltfRefusal, AnUnknownOptionalExtensionGivesOneWarning) {
  std::vector<std::string> lines;
  load(GltfFile().set("/extensionsUsed", "['ACME_magic', 'KHR_materials_ior', 'ACME_magic']").glb(),
       {.log = [&](LogLevel, std::string_view line) { lines.emplace_back(line); }});
  EXPECT_THAT(lines, ElementsAre(AllOf(StartsWith("model.glb: "), HasSubstr("'ACME_magic'"))));
}

std::string withMember(const std::string& member) { return R"({"asset": {"version": "2.0"}, )" + member + "}"; }

std::string chainOfNodes(std::size_t depth) {
  std::string nodes = R"("nodes": [)";
  for (std::size_t i = 1; i < depth; ++i) nodes += R"({"children": [)" + std::to_string(i) + "]},";
  return withMember(nodes + "{}]");
}

TEST(GltfLimits, Depths) {
  EXPECT_EQ(load(chainOfNodes(limits::kNodeDepth)).nodes.size(), limits::kNodeDepth);
  expectRefusal(chainOfNodes(limits::kNodeDepth + 1), "the depth of the node tree is 4097, over the limit of 4096");
  expectRefusal(withMember(R"("extras": )" + std::string(100'000, '[') + std::string(100'000, ']')), "depth is over");
}

TEST(GltfLimits, Counts) {
  std::string items(2 * limits::kListItems + 1, '0'), members;
  for (std::size_t i = 1; i < items.size(); i += 2) items[i] = ',';
  expectRefusal(withMember(R"("nodes": [)" + items + "]"), "nodes: the list is over the limit");
  for (std::size_t i = 0; i < limits::kObjectMembers; ++i) members += R"("a": 0,)";
  expectRefusal(withMember(members + R"("b": 0)"), "the object is over the limit");

  GltfFile morphing;
  for (std::size_t i = 0; i <= limits::kMorphTargets; ++i) morphing.add("/meshes/0/primitives/0/targets", "{}");
  expectRefusal(morphing.glb(), "morph targets is 1025");
}

TEST(GltfLimits, ASmallFileCannotAskForMuchMemory) {
  // With no view, an accessor is all zeros, however long.
  GltfFile zeros;
  zeros.set("/accessors/0/bufferView", "null");
  expectRefusal(zeros.set("/accessors/0/count", 2'000'000'000).glb(), "its count is over the limit");
  expectRefusal(zeros.set("/accessors/0/count", 200'000'000).glb(), "the size of the decoded meshes");
  zeros.set("/nodes/0/extensions/EXT_mesh_gpu_instancing/attributes/TRANSLATION", 0);
  expectRefusal(zeros.glb(), "the number of instances is 200000000");

  GltfFile multiplied;
  for (int i = 1; i < 2000; ++i) {
    multiplied.add("/meshes/0/primitives", "{'attributes': {'POSITION': 0}}");
    multiplied.add("/scenes/0/nodes", std::to_string(multiplied.add("/nodes", "{'mesh': 0}")));
  }
  expectRefusal(multiplied.glb(), "the size of the decoded meshes, keys and instances");

  GltfFile packed;
  packed.set("/bufferViews/0/extensions/EXT_meshopt_compression",
             "{'buffer': 0, 'byteLength': 36, 'mode': 'ATTRIBUTES', 'byteStride': 256, 'count': 4000000000}");
  expectRefusal(packed.glb(), "the size of the decoded meshes");

  // The header of a Draco 2.2 Edgebreaker mesh with 2^28 vertices and as many faces.
  GltfFile draco;
  draco.addView("DRACO\2\2\1\1\0\0\0\x80\x80\x80\x80\1\x80\x80\x80\x80\1"s);
  draco.setInPrimitive("extensions/KHR_draco_mesh_compression", "{'bufferView': 1, 'attributes': {'POSITION': 0}}");
  expectRefusal(draco.glb(), "the size of the decoded meshes");

  const std::string wide = encodePng({limits::kImageSide + 1, 1}, 0, 8, std::string(limits::kImageSide + 1, 'a'));
  expectRefusal(GltfFile().embedImage(wide).glb(), "the longer side of image 0 is 16385");
}

TEST(GltfLimits, AHugeFileIsRefusedUnread) {
  const TempFolder folder;
  const auto refusalWithHole = [&](const std::string& start, std::uint64_t size) {
    std::filesystem::resize_file(folder.write("huge", start), size);
    return refusalOf([&] { loadQuietly(folder.path() / "huge"); });
  };
  EXPECT_THAT(refusalWithHole(GltfFile().glb(), LoadLimits().fileBytes + 1), HasSubstr("over the limit of 4096 MiB"));
  EXPECT_THAT(refusalWithHole(GltfFile().gltf(), limits::kJsonBytes + 1), HasSubstr("over the limit of 512 MiB"));
}

}  // namespace
}  // namespace sconce::test

#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <sconce/image.hpp>
#include <sconce/lens.hpp>
#include <sconce/light_desc.hpp>
#include <sconce/model_desc.hpp>
#include <sconce/surface.hpp>

#include "assets/look_file.hpp"
#include "assets/marks/marks.hpp"
#include "mesh/mesh_geometry.hpp"

// A model file as plain, checked data: every index is in range, every number finite, and the nodes form a forest.

namespace sconce {

inline constexpr std::size_t kTextureSlotCount = 19;

class TextureSource;

struct ImageData {
  std::string name;
  std::shared_ptr<const TextureSource> image;
  std::uint64_t hash = 0;  ///< Of the pixels, for finding equal images across files.
};

struct MaterialData {
  std::string name;
  Surface surface;
  struct Slot {
    std::uint32_t image = kNone;
    Sampling sampling;
  };
  std::array<Slot, kTextureSlotCount> textures;  ///< By TextureSlot.
};

struct PrimitiveData {
  std::shared_ptr<const MeshGeometry> geometry;
  std::uint32_t material = 0;  ///< Always valid: the loader adds glTF's default material where it is needed.
  std::vector<std::uint32_t> variantMaterials;  ///< By variant; empty if no variant changes the primitive.
  /// By variant, the same shape with the texture coordinates that its material reads; empty if `geometry` has them all.
  std::vector<std::shared_ptr<const MeshGeometry>> variantGeometries;
};

struct MeshData {
  std::string name;
  std::vector<PrimitiveData> primitives;  ///< All have the same number of morph targets.
  std::vector<std::string> morphNames;
};

/// What few nodes have, kept apart because a level may have hundreds of thousands.
struct NodeDetails {
  std::optional<Affine> matrix;        ///< Replaces the transform where the file's matrix has shear.
  std::vector<float> morphWeights;     ///< One for each morph target of the node's mesh.
  std::vector<Affine> copies;          ///< EXT_mesh_gpu_instancing: the mesh is drawn at world * copy, and not plainly.
  std::string extras;                  ///< JSON text, or empty.
  std::shared_ptr<const Marks> marks;  ///< May be null.
};

struct NodeData {
  std::string name;
  std::uint32_t parent = kNone;  ///< Less than the node's own index.
  Transform transform;
  std::uint32_t mesh = kNone, skin = kNone, light = kNone, camera = kNone, details = kNone;
  bool visible = true;
};

struct CameraData {
  std::string name;
  Lens lens;
};

struct SkinData {
  std::vector<std::uint32_t> joints;  ///< Nodes.
  std::vector<Affine> inverseBinds;   ///< One for each joint.
};

enum class ChannelPath { kTranslation, kRotation, kScale, kWeights };

struct ChannelData {
  std::uint32_t node = 0;
  ChannelPath path = ChannelPath::kTranslation;
  Interpolation interpolation = Interpolation::kLinear;
  std::vector<float> times;   ///< Seconds, never decreasing, at least one.
  std::vector<float> values;  ///< In glTF's layout: cubic keys are in-tangent, value, out-tangent.
};

/// A few floats, other than a transform, that a clip can animate.
struct Property {
  enum class Owner : std::uint8_t { kVisibility, kLight, kCamera, kSurface, kSampling };
  Owner owner = Owner::kVisibility;
  std::uint32_t object = 0;           ///< A node, or for the last two a material.
  std::size_t slot = 0;               ///< Of a sampling.
  std::size_t offset = 0, width = 1;  ///< Bytes into the LightDesc, Lens, Surface or Sampling; and floats.

  auto operator<=>(const Property&) const = default;
};

struct PropertyCurve {
  Property property;
  float least = 0, most = 1;
  bool isLength = false;
  std::shared_ptr<const ChannelData> keys;
  std::shared_ptr<const ChannelData> gain;  ///< One float that multiplies them, or null.
};

struct ClipData {
  std::string name;
  float duration = 0;
  std::vector<ChannelData> channels;
  std::vector<PropertyCurve> properties;
};

struct ModelData {
  std::string source;  ///< The file's name, for messages.
  std::vector<ImageData> images;
  std::vector<MaterialData> materials;
  std::vector<MeshData> meshes;
  std::vector<NodeData> nodes;  ///< Those of the chosen glTF scene, depth first in the file's order.
  std::vector<NodeDetails> nodeDetails;
  std::vector<LightDesc> lights;  ///< Their transforms are unused: a node places them.
  std::vector<CameraData> cameras;
  std::vector<SkinData> skins;
  std::vector<ClipData> clips;
  std::vector<std::string> variants;
  std::vector<std::string> warnings;

  std::filesystem::path path;
  std::string generator;
  SettingTexts settings;  ///< The file's own.
  LookFile look;
  std::map<std::string, std::uint32_t> imagesByFile;  ///< Those that marks and the look name.
  bool hasFixUpNode = false;                          ///< It is the first, and all others are below it.
  float lengthScale = 1;  ///< The fix-up's. The lengths of lights and marks have yet to be scaled.

  [[nodiscard]] const Marks* marksOf(const NodeData& node) const {
    return node.details == kNone ? nullptr : nodeDetails[node.details].marks.get();
  }
};

}  // namespace sconce

#include "assets/gltf/primitive.hpp"

#include <cmath>
#include <cstring>
#include <numeric>

#include "assets/codecs/codec.hpp"
#include "assets/codecs/draco_mesh.hpp"

namespace sconce::gltf {
namespace {

enum Mode : std::uint32_t { kPoints, kLines, kLineLoop, kLineStrip, kTriangles, kTriangleStrip, kTriangleFan };

/// Turns strips, loops and fans into lists, and drops the vertices left over at the end.
std::vector<std::uint32_t> asList(std::vector<std::uint32_t> in, std::uint32_t mode) {
  if (mode == kPoints || mode == kLines || mode == kTriangles) {
    in.resize(in.size() - in.size() % (mode == kPoints ? 1 : mode == kLines ? 2 : 3));
    return in;
  }
  std::vector<std::uint32_t> out;
  if (mode == kLineLoop && in.size() > 1) in.push_back(in.front());
  for (std::size_t i = 0; i + (mode < kTriangles ? 1 : 2) < in.size(); ++i) {
    if (mode < kTriangles) out.insert(out.end(), {in[i], in[i + 1]});
    if (mode == kTriangleStrip) out.insert(out.end(), {in[i], in[i + 1 + i % 2], in[i + 2 - i % 2]});
    if (mode == kTriangleFan) out.insert(out.end(), {in[i + 1], in[i + 2], in[0]});
  }
  return out;
}

/// Returns the vertices in use, in their order, and renumbers the indices to match. Many primitives may share one
/// large set of vertices, so the cost must follow the indices.
std::vector<std::uint32_t> keepUsedVertices(std::vector<std::uint32_t>& indices, std::uint32_t vertexCount) {
  std::vector<std::uint32_t> used;
  if (vertexCount > 4 * indices.size()) {
    used = indices;
    std::ranges::sort(used);
    used.erase(std::unique(used.begin(), used.end()), used.end());
    for (std::uint32_t& index : indices) index = std::ranges::lower_bound(used, index) - used.begin();
    return used;
  }
  std::vector<std::uint32_t> places(vertexCount, kNone);
  for (const std::uint32_t index : indices) places[index] = 0;
  for (std::uint32_t vertex = 0; vertex < vertexCount; ++vertex) {
    if (places[vertex] == kNone) continue;
    places[vertex] = static_cast<std::uint32_t>(used.size());
    used.push_back(vertex);
  }
  for (std::uint32_t& index : indices) index = places[index];
  return used;
}

class PrimitiveReader {
 public:
  PrimitiveReader(Json json, const std::string& label, const Document& document)
      : json_(json), label_(label), document_(document) {}

  std::shared_ptr<const MeshGeometry> read(const UvLayout& layout, std::function<void(double)> advance) {
    const Json compression = usesDracoFallback() ? Json() : json_.extension("KHR_draco_mesh_compression");
    if (compression) draco_ = decodeDraco(json_, compression, document_.buffers);
    const std::optional<Accessor> positions = attribute("POSITION");
    if (!positions) return nullptr;
    vertexCount_ = positions->count;

    const std::uint32_t mode = compression ? kTriangles : json_["mode"].whole(kTriangles);
    if (mode > kTriangleFan) json_["mode"].fail(std::to_string(mode) + " is not a primitive mode");
    MeshDesc desc;
    desc.topology = mode == kPoints ? Topology::kPoints : mode < kTriangles ? Topology::kLines : Topology::kTriangles;
    desc.indices = asList(compression ? std::move(draco_.indices) : readIndices(), mode);
    if (desc.indices.empty()) return nullptr;
    if (const std::uint32_t highest = std::ranges::max(desc.indices); highest >= vertexCount_) {
      json_.fail("vertex index " + std::to_string(highest) + " is out of range: there are " +
                 std::to_string(vertexCount_) + " vertices");
    }
    used_ = keepUsedVertices(desc.indices, vertexCount_);

    desc.positions = gather<Vec3>(positions, "POSITION");
    desc.normals = gather<Vec3>("NORMAL");
    desc.tangents = gather<Vec4>("TANGENT");
    desc.uv0 = gather<Vec2>("TEXCOORD_" + std::to_string(layout.sets[0]));
    desc.uv1 = gather<Vec2>("TEXCOORD_" + std::to_string(layout.sets[1]));
    desc.colors = gather<Vec4>("COLOR_0");
    MeshExtras extras{readInfluences(), {}, layout.normalMapSet, std::move(advance)};
    for (const Json target : json_["targets"].items()) {
      extras.morphTargets.push_back(
          {readOffsets(target, "POSITION"), readOffsets(target, "NORMAL"), readOffsets(target, "TANGENT")});
      for (const auto& [semantic, accessor] : target.members()) {
        if (semantic.starts_with("COLOR_") || semantic.starts_with("TEXCOORD_"))
          document_.warnings.add(label_ + ": a morph of " + inQuotes(semantic) + " is not supported, and is left out");
      }
    }
    try {
      return buildMeshGeometry(desc, extras);
    } catch (const Error& error) {
      json_.fail(error.what());
    }
  }

 private:
  /// A file may hold the same vertices uncompressed, for a reader that lacks Draco.
  [[nodiscard]] bool usesDracoFallback() const {
    const Json positions = json_["attributes"]["POSITION"];
    return !hasCodec(Codec::kDraco) && positions && document_.buffers.accessor(positions).data != nullptr;
  }

  [[nodiscard]] std::optional<Accessor> attribute(std::string_view semantic) const {
    if (const auto found = draco_.attributes.find(semantic); found != draco_.attributes.end()) return found->second;
    const Json index = json_["attributes"][semantic];
    return index ? std::optional(document_.buffers.accessor(index)) : std::nullopt;
  }

  [[nodiscard]] std::vector<std::uint32_t> readIndices() const {
    if (const Json index = json_["indices"]) return document_.buffers.accessor(index).indices();
    std::vector<std::uint32_t> indices(vertexCount_);
    std::iota(indices.begin(), indices.end(), 0U);
    return indices;
  }

  /// The values of the vertices in use. A broken position or weight is an error; anything else is repaired.
  template <class Vector>
  [[nodiscard]] std::vector<Vector> gather(const std::optional<Accessor>& accessor, const std::string& semantic) const {
    if (!accessor) return {};
    constexpr std::uint32_t kWidth = sizeof(Vector) / sizeof(float);
    // Colours may lack alpha. Some exporters give tangents no w, their offsets one, or texture coordinates a third.
    const bool tangent = semantic == "TANGENT";
    accessor->requireComponents(tangent || semantic == "COLOR_0" ? 3 : kWidth,
                                tangent || semantic.starts_with("TEXCOORD") ? 4 : kWidth, semantic);
    if (accessor->count != vertexCount_) {
      json_.fail(semantic + " has " + std::to_string(accessor->count) + " elements, but there are " +
                 std::to_string(vertexCount_) + " vertices");
    }
    std::vector<Vector> values(used_.size());
    bool repaired = false;
    for (std::size_t i = 0; i < used_.size(); ++i) {
      std::array<float, 4> numbers{0, 0, 0, 1};
      accessor->read(used_[i], numbers.data());
      if (!std::ranges::all_of(numbers, [](float number) { return std::isfinite(number); })) {
        if (semantic == "POSITION" || semantic.starts_with("WEIGHTS")) {
          json_.fail(semantic + " of vertex " + std::to_string(used_[i]) + " is not finite");
        }
        numbers.fill(semantic == "COLOR_0" ? 1 : 0);
        repaired = true;
      }
      std::memcpy(static_cast<void*>(&values[i]), numbers.data(), sizeof(Vector));
    }
    if (repaired) document_.warnings.add(label_ + ": values of " + semantic + " that are not finite were replaced");
    return values;
  }

  template <class Vector>
  [[nodiscard]] std::vector<Vector> gather(const std::string& semantic) const {
    return gather<Vector>(attribute(semantic), semantic);
  }

  [[nodiscard]] std::vector<glm::vec3> readOffsets(Json target, const std::string& semantic) const {
    const Json index = target[semantic];
    return index ? gather<glm::vec3>(document_.buffers.accessor(index), semantic) : std::vector<glm::vec3>();
  }

  /// Keeps the four heaviest joints of each vertex, from however many sets there are.
  [[nodiscard]] std::vector<JointInfluence> readInfluences() const {
    std::vector<JointInfluence> influences;
    bool dropped = false;
    for (int set = 0;; ++set) {
      const auto joints = gather<glm::vec4>("JOINTS_" + std::to_string(set));
      const auto weights = gather<glm::vec4>("WEIGHTS_" + std::to_string(set));
      if (joints.empty() || weights.empty()) break;
      influences.resize(used_.size());
      for (std::size_t i = 0; i < used_.size(); ++i) {
        for (int k = 0; k < 4; ++k) dropped |= addInfluence(influences[i], joints[i][k], weights[i][k]);
      }
    }
    if (dropped) document_.warnings.add(label_ + ": only the 4 heaviest joints of each vertex are used");
    return influences;
  }

  /// Returns whether a joint had to go.
  bool addInfluence(JointInfluence& influence, float joint, float weight) const {
    if (weight <= 0) return false;
    if (joint < 0 || joint > 65535 || joint != std::floor(joint)) json_.fail("a joint index is out of range");
    int lightest = 0;
    for (int k = 1; k < 4; ++k) {
      if (influence.weights[k] < influence.weights[lightest]) lightest = k;
    }
    const bool full = influence.weights[lightest] > 0;
    if (weight > influence.weights[lightest]) {
      influence.joints[lightest] = static_cast<std::uint16_t>(joint);
      influence.weights[lightest] = weight;
    }
    return full;
  }

  Json json_;
  const std::string& label_;
  const Document& document_;
  DracoMesh draco_;
  std::uint32_t vertexCount_ = 0;
  std::vector<std::uint32_t> used_;
};

}  // namespace

std::uint64_t decodedSize(Json primitive, const Buffers& buffers) {
  const Json attributes = primitive.need("attributes");
  if (!attributes["POSITION"]) return 0;
  const std::uint64_t listed = buffers.describe(attributes["POSITION"]).count;
  const std::uint64_t indices = primitive["indices"] ? buffers.describe(primitive["indices"]).count : listed;
  const std::uint32_t mode = primitive["mode"].whole(kTriangles);
  const std::uint64_t corners = mode == kPoints || mode == kLines || mode == kTriangles ? indices : 3 * indices;
  // Flat shading gives each corner a vertex of its own.
  const std::uint64_t vertices = attributes["NORMAL"] ? std::min(listed, indices) : corners;

  std::uint64_t vertexBytes = sizeof(glm::vec4) * (attributes.members().size() + 1);
  for (const Json target : primitive["targets"].items()) {
    vertexBytes += sizeof(glm::vec3) * std::clamp<std::size_t>(target.members().size(), 1, 3);
  }
  return corners * sizeof(std::uint32_t) + vertices * std::min<std::uint64_t>(vertexBytes, 1U << 30U);
}

std::shared_ptr<const MeshGeometry> readPrimitive(Json primitive, const UvLayout& layout, const std::string& label,
                                                  const Document& document, std::function<void(double)> advance) {
  return PrimitiveReader(primitive, label, document).read(layout, std::move(advance));
}

}  // namespace sconce::gltf

#include "assets/gltf/nodes.hpp"

#include <glm/gtc/quaternion.hpp>

#include "assets/gltf/meshes.hpp"
#include "assets/limits.hpp"
#include "core/convert.hpp"

namespace sconce::gltf {
namespace {

Affine compose(const Transform& transform) {
  const glm::mat3 basis = glm::mat3_cast(toGlm(transform.rotation));
  return {basis[0] * transform.scale.x, basis[1] * transform.scale.y, basis[2] * transform.scale.z,
          toGlm(transform.position)};
}

/// Returns whether the transform stands for the whole matrix, which it cannot if that shears or flattens.
bool decompose(const Affine& matrix, Transform& transform) {
  transform.position = fromGlm(matrix[3]);
  glm::dmat3 basis{glm::mat3(matrix)};
  glm::dvec3 scale(glm::length(basis[0]), glm::length(basis[1]), glm::length(basis[2]));
  const double determinant = glm::determinant(basis);
  if (determinant == 0 || glm::length(scale) > 1e30) return false;
  if (determinant < 0) scale.x = -scale.x;
  for (int k = 0; k < 3; ++k) basis[k] /= scale[k];
  transform.scale = fromGlm(glm::vec3(scale));
  transform.rotation = fromGlm(glm::quat(glm::normalize(glm::quat_cast(basis))));
  for (int k = 0; k < 3; ++k) {
    if (std::abs(glm::dot(basis[k], basis[(k + 1) % 3])) > 1e-5) return false;
  }
  return true;
}

std::vector<Affine> readCopies(Json attributes, const Buffers& buffers) {
  std::optional<std::uint32_t> count;
  for (const auto& [semantic, index] : attributes.members()) {
    const std::uint32_t own = buffers.describe(index).count;
    if (own == 0 || own != count.value_or(own)) attributes.fail("they must all have the same count, above 0");
    count = own;
  }
  if (!count) return {};
  limits::check(*count, LoadLimits().instances, "the number of instances");
  buffers.reserveDecoded(*count * sizeof(Affine));

  const auto read = [&](std::string_view semantic, std::uint32_t width) {
    const Json index = attributes[semantic];
    return index ? buffers.accessor(index).finiteNumbers(width, semantic) : std::vector<float>();
  };
  const std::vector<float> moves = read("TRANSLATION", 3), turns = read("ROTATION", 4), scales = read("SCALE", 3);
  std::vector<Affine> copies(*count);
  for (std::size_t i = 0; i < copies.size(); ++i) {
    Transform transform;
    if (!moves.empty()) transform.position = {moves[3 * i], moves[3 * i + 1], moves[3 * i + 2]};
    if (!turns.empty()) transform.rotation = unitRotation(std::span(turns).subspan(4 * i).first<4>());
    if (!scales.empty()) transform.scale = {scales[3 * i], scales[3 * i + 1], scales[3 * i + 2]};
    copies[i] = compose(transform);
  }
  return copies;
}

class NodeReader {
 public:
  NodeReader(const Document& document, ModelData& model)
      : document_(document),
        model_(model),
        meshes_(document.root["meshes"].items()),
        meshUses_(meshes_.size()),
        skinCount_(document.root["skins"].items().size()),
        lightCount_(model.lights.size()) {}

  void add(Json json, std::uint32_t parent, bool inScene) {
    NodeData node{.name = nameOf(json), .parent = parent};
    NodeDetails details{.extras = json["extras"].text()};
    readTransform(json, node, details);
    if (inScene) {
      node.light = json.extension("KHR_lights_punctual")["light"].index(lightCount_);
      node.visible = json.extension("KHR_node_visibility")["visible"].boolean(true);
      if (mayHaveMarks(details.extras, node.light != kNone)) {
        details.marks = std::make_shared<const Marks>(
            readMarks(json["extras"], node.light == kNone ? nullptr : &model_.lights[node.light],
                      node.name.empty() ? std::to_string(model_.nodes.size()) : node.name));
      }
      node.camera = json["camera"].index(model_.cameras.size());
      if (const Json mesh = json["mesh"]) readMesh(json, mesh.index(meshes_.size()), node, details);
    }
    if (details.matrix || !details.morphWeights.empty() || !details.copies.empty() || !details.extras.empty()) {
      node.details = static_cast<std::uint32_t>(model_.nodeDetails.size());
      model_.nodeDetails.push_back(std::move(details));
    }
    model_.nodes.push_back(std::move(node));
  }

  std::vector<std::uint32_t> takeUsedMeshes() { return std::move(usedMeshes_); }

 private:
  struct MeshUse {
    std::uint32_t place = kNone;
    std::size_t primitiveCount = 0;
    std::vector<float> weights;
  };

  static void readTransform(Json json, NodeData& node, NodeDetails& details) {
    const Mat4 matrix{json["matrix"].numbers(Mat4().elements)};
    if (matrix != Mat4()) {
      const Affine affine(toGlm(matrix));
      if (!decompose(affine, node.transform)) details.matrix = affine;
      return;
    }
    node.transform = {std::bit_cast<Vec3>(json["translation"].numbers<3>({0, 0, 0})),
                      unitRotation(json["rotation"].numbers<4>({0, 0, 0, 1})),
                      std::bit_cast<Vec3>(json["scale"].numbers<3>({1, 1, 1}))};
  }

  static void readWeights(Json json, std::vector<float>& weights) {
    const std::vector<Json> given = json.items();
    for (std::size_t i = 0; i < std::min(given.size(), weights.size()); ++i) weights[i] = given[i].number();
  }

  void readMesh(Json json, std::uint32_t mesh, NodeData& node, NodeDetails& details) {
    MeshUse& use = meshUses_[mesh];
    if (use.place == kNone) {
      use = {static_cast<std::uint32_t>(usedMeshes_.size()), meshes_[mesh].need("primitives").items().size(),
             std::vector<float>(morphTargetCount(meshes_[mesh]))};
      readWeights(meshes_[mesh]["weights"], use.weights);
      usedMeshes_.push_back(mesh);
    }
    node.mesh = use.place;
    node.skin = json["skin"].index(skinCount_);
    document_.buffers.reserveDecoded(use.weights.size() * sizeof(float));
    details.morphWeights = use.weights;
    readWeights(json["weights"], details.morphWeights);
    details.copies = readCopies(json.extension("EXT_mesh_gpu_instancing")["attributes"], document_.buffers);
    const std::uint64_t copies = std::max<std::size_t>(details.copies.size(), 1);
    instanceCount_ += use.primitiveCount * copies;
    limits::check(instanceCount_, document_.resources.limits().instances, "the number of instances");
    // Nodes times primitives can be far more than the file's size. Each copy's first has been counted.
    if (use.primitiveCount > 1) document_.buffers.reserveDecoded((use.primitiveCount - 1) * copies * sizeof(Affine));
  }

  const Document& document_;
  ModelData& model_;
  std::vector<Json> meshes_;
  std::vector<MeshUse> meshUses_;
  std::size_t skinCount_, lightCount_;
  std::vector<std::uint32_t> usedMeshes_;
  std::uint64_t instanceCount_ = 0;
};

}  // namespace

Quat unitRotation(std::span<const float, 4> numbers) {
  const glm::dvec4 value(numbers[0], numbers[1], numbers[2], numbers[3]);
  const double length = glm::length(value);
  return length > 0 ? std::bit_cast<Quat>(glm::vec4(value / length)) : Quat();
}

std::vector<std::uint32_t> readNodes(const Document& document, const NodeTree& tree, ModelData& model) {
  NodeReader reader(document, model);
  model.nodes.reserve(tree.order.size());
  for (std::uint32_t place = 0; place < tree.order.size(); ++place) {
    const std::uint32_t node = tree.order[place], parent = tree.parents[node];
    const bool hasParent = parent != kNone && tree.places[parent] < place;
    reader.add(tree.nodes[node], hasParent ? tree.places[parent] : kNone, place < tree.sceneNodeCount);
  }
  return reader.takeUsedMeshes();
}

}  // namespace sconce::gltf

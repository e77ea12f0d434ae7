#include "scene/fix_up.hpp"

#include <glm/gtc/quaternion.hpp>

#include "animation/deform.hpp"
#include "core/convert.hpp"
#include "scene/checks.hpp"
#include "scene/loaded_model.hpp"

namespace sconce {
namespace {

glm::vec3 directionOf(Axis axis) {
  glm::vec3 direction(0);
  direction[static_cast<int>(axis) / 2] = static_cast<int>(axis) % 2 == 0 ? 1 : -1;
  return direction;
}

glm::mat3 uprightTurn(const FixUp& fixUp) {
  const Axis upAxis = fixUp.up.value_or(Axis::kPlusY);
  // What is not named is as tipping the model over, by the shortest way, would leave it.
  const Axis usualFront = upAxis == Axis::kPlusZ    ? Axis::kMinusY
                          : upAxis == Axis::kMinusZ ? Axis::kPlusY
                                                    : Axis::kPlusZ;
  const glm::vec3 up = directionOf(upAxis), forward = directionOf(fixUp.forward.value_or(usualFront));
  if (glm::dot(up, forward) != 0) refuse("a model's forward axis must be at right angles to its up axis");
  return glm::transpose(glm::mat3(glm::cross(up, forward), up, forward));
}

/// Of the vertices themselves, unanimated: the box of a turned box would leave feet above the ground.
Aabb restBounds(const ModelData& model) {
  const NodeDetails plain;
  const auto detailsOf = [&](const NodeData& node) -> const NodeDetails& {
    return node.details == kNone ? plain : model.nodeDetails[node.details];
  };
  std::vector<Matrix> worlds;
  for (const NodeData& node : model.nodes) {
    const std::optional<Affine>& matrix = detailsOf(node).matrix;
    worlds.push_back((node.parent == kNone ? Matrix{} : worlds[node.parent]) *
                     (matrix ? toMatrix(*matrix) : toMatrix(toPose(node.transform))));
  }

  Aabb bounds;
  for (std::size_t index = 0; index < model.nodes.size(); ++index) {
    const NodeData& node = model.nodes[index];
    if (node.mesh == kNone) continue;
    const NodeDetails& details = detailsOf(node);
    for (const PrimitiveData& primitive : model.meshes[node.mesh].primitives) {
      const MeshGeometry& mesh = *primitive.geometry;
      std::vector<Affine> joints;
      for (std::size_t i = 0; isSkinned(node, mesh) && i < model.skins[node.skin].joints.size(); ++i) {
        const SkinData& skin = model.skins[node.skin];
        joints.push_back(toAffine(worlds[skin.joints[i]] * toMatrix(skin.inverseBinds[i])));
      }
      const bool rigid = joints.empty() && details.morphWeights.empty();
      const DeformedVertices deformed = rigid ? DeformedVertices{} : deform(mesh, joints, details.morphWeights);
      const auto addAt = [&](const Matrix& world) {
        for (const glm::vec3& position : rigid ? mesh.positions : deformed.positions)
          bounds.add(toVec3(transformPoint(world, toFloat4(position))));
      };
      if (details.copies.empty()) addAt(joints.empty() ? worlds[index] : Matrix{});
      for (const Affine& copy : details.copies) addAt(worlds[index] * toMatrix(copy));
    }
  }
  return bounds;
}

void insertTopNode(ModelData& model, const Transform& transform) {
  for (NodeData& node : model.nodes) node.parent = node.parent == kNone ? 0 : node.parent + 1;
  model.nodes.insert(model.nodes.begin(), {.transform = transform});
  for (SkinData& skin : model.skins) {
    for (std::uint32_t& joint : skin.joints) ++joint;
  }
  for (ClipData& clip : model.clips) {
    for (ChannelData& channel : clip.channels) ++channel.node;
    for (PropertyCurve& curve : clip.properties)
      curve.property.object += curve.property.owner < Property::Owner::kSurface ? 1 : 0;
  }
  model.hasFixUpNode = true;
}

/// A skinned vertex with no weights follows no node, so it would be left behind. This binds it to the top node.
void bindLooseVertices(ModelData& model) {
  std::size_t anchor = 0;
  for (const SkinData& skin : model.skins) anchor = std::max(anchor, skin.joints.size());
  if (anchor > std::numeric_limits<std::uint16_t>::max()) return;
  const auto isLoose = [](const JointInfluence& influence) { return influence.weights == glm::vec4(0); };
  std::map<std::shared_ptr<const MeshGeometry>, std::shared_ptr<MeshGeometry>> rebound;
  const auto rebind = [&](std::shared_ptr<const MeshGeometry>& geometry) {
    std::shared_ptr<MeshGeometry>& copy = rebound[geometry];
    if (!copy) copy = std::make_shared<MeshGeometry>(*geometry);
    std::ranges::replace_if(copy->influences, isLoose,
                            JointInfluence{{static_cast<std::uint16_t>(anchor)}, {1, 0, 0, 0}});
    geometry = copy;
  };
  for (MeshData& mesh : model.meshes) {
    for (PrimitiveData& primitive : mesh.primitives) {
      if (std::ranges::none_of(primitive.geometry->influences, isLoose)) continue;
      rebind(primitive.geometry);
      std::ranges::for_each(primitive.variantGeometries, rebind);
    }
  }
  if (rebound.empty()) return;
  for (SkinData& skin : model.skins) {
    skin.joints.resize(anchor + 1, 0);
    skin.inverseBinds.resize(anchor + 1, Affine(1));
  }
}

void scaleLengths(ModelData& model, float scale) {
  model.lengthScale = scale;
  for (MaterialData& material : model.materials) {
    material.surface.attenuationDistance *= scale;
    material.surface = accepted(material.surface);
  }
  for (CameraData& camera : model.cameras) {
    for (float* length : {&camera.lens.height, &camera.lens.nearPlane, &camera.lens.farPlane}) *length *= scale;
    check(camera.lens);
  }
}

}  // namespace

LightDesc scaledLengths(LightDesc light, float scale) {
  if (scale == 1) return light;
  light.range = std::min(light.range * scale, 1e15F);
  if (light.type != LightType::kDirectional) light.sourceRadius *= scale;
  if (isAreaLight(light.type))
    light.size = {std::clamp(light.size.x * scale, 1e-4F, 1e4F), std::clamp(light.size.y * scale, 1e-4F, 1e4F)};
  return light;
}

Fog scaledLengths(Fog fog, float scale) {
  const auto speed = [&](float value) { return std::clamp(value * scale, -1e6F, 1e6F); };
  fog.density = std::min(fog.density / scale, 1e9F);
  fog.noiseSize = std::clamp(fog.noiseSize * scale, 1e-3F, 1e6F);
  fog.drift = {speed(fog.drift.x), speed(fog.drift.y), speed(fog.drift.z)};
  return fog;
}

void check(const FixUp& fixUp) {
  if (fixUp.forward) checkEnum(*fixUp.forward, Axis::kMinusZ, "a model's forward axis");
  if (fixUp.up) checkEnum(*fixUp.up, Axis::kMinusZ, "a model's up axis");
  if (fixUp.height) checkPositive(*fixUp.height, "a model's height");
  checkPositive(fixUp.scale, "a model's scale");
  if (fixUp.height && fixUp.scale != 1) refuse("give a model a height or a scale, not both");
  uprightTurn(fixUp);
}

void apply(const FixUp& fixUp, ModelData& model) {
  if (fixUp == FixUp{}) return;
  insertTopNode(model, {.rotation = fromGlm(glm::quat_cast(uprightTurn(fixUp)))});
  bindLooseVertices(model);
  const Aabb bounds = fixUp.height || fixUp.ground || fixUp.center ? restBounds(model) : Aabb{};
  const float scale = fixUp.height ? *fixUp.height / (bounds.max.y - bounds.min.y) : fixUp.scale;
  // The rounding of a quarter turn gives a flat model a sliver of height.
  const bool flat = bounds.empty() || bounds.halfSize().y <= 1e-6F * glm::length(bounds.halfSize());
  if (fixUp.height && (flat || !std::isnormal(scale))) refuse(model.source + ": it has no height to scale");

  glm::vec3 origin(0);
  if (!bounds.empty() && fixUp.center) origin = bounds.center() * glm::vec3(1, 0, 1);
  if (!bounds.empty() && fixUp.ground) origin.y = bounds.min.y;
  Transform& top = model.nodes.front().transform;
  top.position = fromGlm(-origin * scale);
  top.scale = {scale, scale, scale};
  check(top);
  if (scale != 1) scaleLengths(model, scale);
}

}  // namespace sconce

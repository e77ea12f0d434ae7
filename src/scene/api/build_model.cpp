#include "core/convert.hpp"
#include "core/work_scope.hpp"
#include "scene/access.hpp"
#include "scene/checks.hpp"

namespace sconce {
namespace {

/// The joints become the first nodes, and one skin.
void addSkeleton(std::span<const JointDesc> joints, ModelData& model) {
  if (joints.empty()) return;
  checkRange(static_cast<double>(joints.size()), "the number of joints", 0, std::numeric_limits<std::uint16_t>::max());
  SkinData& skin = model.skins.emplace_back();
  std::vector<Matrix> atRest;
  for (const JointDesc& joint : joints) {
    const auto index = static_cast<std::uint32_t>(atRest.size());
    checkRange(joint.parent, "the parent of the joint '" + joint.name + "'", -1, index - 1.0);
    check(joint.transform);
    const JointPose local = toPose(joint.transform);
    atRest.push_back(joint.parent < 0 ? toMatrix(local) : atRest[joint.parent] * toMatrix(local));
    model.nodes.push_back({joint.name, joint.parent < 0 ? kNone : joint.parent, toTransform(local)});

    const std::optional<Matrix> fromRest = inverseOf(atRest.back());
    if (!joint.inverseBind && !fromRest)
      refuse("the joint '" + joint.name + "' has no size, so it needs an inverseBind");
    const Mat4 inverseBind = joint.inverseBind.value_or(fromGlm(glm::mat4(toAffine(fromRest.value_or(Matrix{})))));
    check(inverseBind);
    skin.joints.push_back(index);
    skin.inverseBinds.emplace_back(toGlm(inverseBind));
  }
}

MeshExtras influencesOf(const PartDesc& part, std::size_t jointCount) {
  const std::string ofMesh = " in the skin of the mesh '" + part.mesh.name + "'";
  const std::string aWeight = "a weight" + ofMesh, aJoint = "a joint" + ofMesh;
  MeshExtras extras;
  for (const VertexWeights& vertex : part.skin) {
    JointInfluence& influence = extras.influences.emplace_back(JointInfluence{vertex.joints});
    for (int i = 0; i < 4; ++i) {
      influence.weights[i] = accepted(vertex.weights[i], aWeight, 0);
      if (influence.weights[i] > 0) checkRange(vertex.joints[i], aJoint, 0, static_cast<double>(jointCount) - 1);
    }
  }
  return extras;
}

void addPart(const PartDesc& part, std::size_t jointCount, ModelData& model) {
  const std::string mesh = "the mesh '" + part.mesh.name + "'";
  const bool skinned = !part.skin.empty();
  checkRange(part.joint, "the joint of " + mesh, -1, static_cast<double>(jointCount) - 1);
  if (skinned && jointCount == 0) refuse(mesh + " has a skin, but the model has no joints");
  if (skinned && part.mesh.updatable) refuse(mesh + " has a skin, so it cannot be updatable too");
  if (skinned && part.joint >= 0) refuse(mesh + " has a skin, so it cannot stand on a joint too");
  const auto index = static_cast<std::uint32_t>(model.meshes.size());
  model.materials.push_back({part.mesh.name, accepted(part.surface)});
  model.meshes.push_back({part.mesh.name, {{buildMeshGeometry(part.mesh, influencesOf(part, jointCount)), index}}});
  model.nodes.push_back({.name = part.mesh.name,
                         .parent = part.joint < 0 ? kNone : part.joint,
                         .mesh = index,
                         .skin = skinned ? 0 : kNone});
}

}  // namespace

Model Scene::buildModel(const ModelDesc& desc) {
  const WorkScope scope(SceneAccess::stateOf(*this)->jobs);
  ModelData model{.source = desc.name.empty() ? "a model from code" : desc.name};
  addSkeleton(desc.joints, model);
  for (const PartDesc& part : desc.parts) addPart(part, desc.joints.size(), model);
  return sconce::addModel(*this, std::move(model));
}

}  // namespace sconce

#include "render/gpu_scene/deformer.hpp"

#include <glm/matrix.hpp>

namespace sconce::render {
namespace {

constexpr uint32_t kPartSize = 64;

}  // namespace

const MeshPlace& Deformer::pose(gpu::Commands& commands, MeshPool& meshes, uint32_t instance,
                                const InstanceRecord& record, const ViewTurn& turn) {
  Copy& copy = copies_[instance];
  const bool isNew = copy.place.geometry != meshes[record.mesh].geometry || copy.deformation != record.deformation;
  if (!isNew && copy.version == record.deformation->version) return copy.place;
  if (isNew) {
    meshes.release(copy.place);
    copy.place = meshes.addCopy(commands, record.mesh);
    copy.deformation = record.deformation;
  }
  copy.version = record.deformation->version;
  meshes.describe(copy.place, turn.frame);
  // Only one previous pose is kept: the one that the main view last drew.
  const bool unseen = std::exchange(copy.posedIn, turn.frame) > turn.mainSince;
  queue(meshes[record.mesh], copy, isNew ? kFirstPose : unseen ? kPoseReplaces : kPoseFollows);
  return copy.place;
}

void Deformer::forget(MeshPool& meshes, uint32_t instance) {
  const auto found = copies_.find(instance);
  if (found == copies_.end()) return;
  meshes.release(found->second.place);
  copies_.erase(found);
}

void Deformer::queue(const MeshPlace& source, const Copy& copy, uint32_t history) {
  const MeshGeometry& mesh = *source.geometry;
  const Deformation& pose = *copy.deformation;
  const bool skinned = !mesh.influences.empty() && !pose.joints.empty();
  DeformJob job{.vertexCount = source.vertices.count,
                .sourceVertices = source.vertices.first,
                .sourceAttributes = source.firstAttributes(),
                .targetVertices = copy.place.vertices.first,
                .targetAttributes = copy.place.firstAttributes(),
                .previousVertices = copy.place.vertices.first + source.vertices.count,
                .history = history,
                .influences = skinned ? source.rig.first : kNone,
                .morphs = source.rig.first + static_cast<uint32_t>(mesh.influences.size()),
                .firstJoint = static_cast<uint32_t>(poses_.size()),
                .jointCount = static_cast<uint32_t>(pose.joints.size()),
                .sourceClusters = source.clusters.first,
                .targetClusters = copy.place.clusters.first,
                .clusterCount = source.clusters.count,
                .handedness = mirroringOf(mesh, &pose) == Mirroring::kWhole ? -1.F : 1.F,
                .updatedVertices = mesh.updatable ? static_cast<uint32_t>(poses_.size()) : kNone};
  if (std::exchange(lastJoints_, &pose) == &pose) {
    job.firstJoint = jobs_.back().firstJoint;
    job.updatedVertices = jobs_.back().updatedVertices;
  } else {
    for (std::size_t i = 0; i < pose.positions.size(); ++i) {
      poses_.emplace_back(pose.positions[i], 0);
      poses_.emplace_back(pose.normals.empty() ? vec3(0, 0, 1) : pose.normals[i], 0);
    }
    for (const Affine& joint : pose.joints) {
      const glm::mat3x4 rows = glm::transpose(joint);
      poses_.insert(poses_.end(), {rows[0], rows[1], rows[2]});
    }
  }
  job.firstWeight = static_cast<uint32_t>(poses_.size());
  for (std::size_t i = 0; i < std::min(pose.morphWeights.size(), mesh.morphTargets.size()); ++i) {
    if (pose.morphWeights[i] != 0) poses_.emplace_back(static_cast<float>(i), pose.morphWeights[i], 0, 0);
  }
  job.weightCount = static_cast<uint32_t>(poses_.size()) - job.firstWeight;

  for (uint32_t first = 0; first < job.vertexCount; first += kPartSize) vertexParts_.emplace_back(jobs_.size(), first);
  for (uint32_t first = 0; first < job.clusterCount; first += kPartSize)
    clusterParts_.emplace_back(jobs_.size(), first);
  jobs_.push_back(job);
}

void Deformer::run(const Uploader& uploader, const MeshPool& meshes) {
  if (jobs_.empty()) return;
  gpu::Commands& commands = uploader.commands;
  commands.pass("deform");
  const gpu::Bindings bindings{{kBindingDeformJobs, commands.stage<DeformJob>(jobs_)},
                               {kBindingPoses, commands.stage<vec4>(poses_)},
                               {kBindingRigs, meshes.rigs()},
                               {kBindingVertices, meshes.vertices()},
                               {kBindingAttributes, meshes.attributes()},
                               {kBindingIndices, meshes.indices()},
                               {kBindingClusters, meshes.clusters()}};
  uploader.dispatchParts<uvec2>("gpu_scene/deform_vertices.comp", bindings, kBindingDeformParts, vertexParts_);
  uploader.dispatchParts<uvec2>("gpu_scene/deform_clusters.comp", bindings, kBindingDeformParts, clusterParts_);
  jobs_.clear();
  vertexParts_.clear();
  clusterParts_.clear();
  poses_.clear();
  lastJoints_ = nullptr;
}

}  // namespace sconce::render

#version 460
// Bounds the clusters of deformed meshes in their new pose, so that a view or a shadow page reads only the limbs it
// sees.
#include "render/gpu_scene/deform_types.h"

layout(local_size_x = 64) in;
READS(kBindingDeformJobs, DeformJob jobs[]);
READS(kBindingDeformParts, uvec2 parts[]);  // A job and its first cluster.
READS(kBindingVertices, GpuVertex vertices[]);
READS(kBindingIndices, uint indices[]);
WRITES(kBindingClusters, GpuCluster clusters[]);

void main() {
  uvec2 part = parts[gl_WorkGroupID.x];
  DeformJob job = jobs[part.x];
  uint index = part.y + gl_LocalInvocationID.x;
  if (index >= job.clusterCount) return;

  GpuCluster cluster = clusters[job.sourceClusters + index];
  vec3 low = vec3(kHuge), high = vec3(-kHuge);
  uint corners = (cluster.shape & kClusterIsNode) != 0 ? 0 : 3 * (cluster.shape & kClusterCountBits);
  for (uint i = 0; i < corners; ++i) {
    vec3 position = vertices[job.targetVertices + indices[cluster.first + i]].position;
    low = min(low, position);
    high = max(high, position);
  }
  cluster.center = 0.5 * (low + high);
  cluster.halfSize = 0.5 * (high - low);
  clusters[job.targetClusters + index] = cluster;
}

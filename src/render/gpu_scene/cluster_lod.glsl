// Chooses among a mesh's levels of detail, cluster by cluster, for a camera or a shadow page. A cluster is drawn where
// its own error does not show and that of the next coarser level does. All of it is `precise`, since two clusters that
// share an error must agree on it.
#ifndef SCONCE_CLUSTER_LOD_GLSL
#define SCONCE_CLUSTER_LOD_GLSL

#include "render/gpu_scene/scene.glsl"

// An instance, as seen from a point.
struct LodView {
  mat3x4 rows;      // Relative to that point.
  float stretch;    // The largest scale, from mesh units to metres.
  float tolerance;  // Metres of error that do not show: at a distance of 1, or at any if `parallel`.
  bool parallel;
  bool posed;  // Its clusters have new boxes, but their spheres, cones and nodes are those of the rest pose.
};

LodView lodViewOf(GpuInstance instance, vec3 origin, float tolerance, bool parallel) {
  LodView view = LodView(rowsRelativeTo(instance.rows, origin), 0.0, tolerance, parallel, (instance.flags & kInstanceDeformed) != 0);
  // Gershgorin's bound, which is exact without shear.
  precise mat3 gram = mat3(view.rows) * transpose(mat3(view.rows));
  precise float stretch = sqrt(largest(abs(gram[0]) + abs(gram[1]) + abs(gram[2])));
  if (view.posed) {
    stretch = length(instance.halfSize) / meshes[instance.mesh].radius;
    precise float nearest = parallel ? 1.0 : length(max(abs(instance.center - origin) - instance.halfSize, 0.0));
    view.tolerance *= nearest;
    view.parallel = true;
  }
  view.stretch = stretch;
  return view;
}

bool shows(LodView view, vec4 sphere, float error) {
  precise vec3 center = vec4(sphere.xyz, 1) * view.rows;
  precise float distance = view.parallel ? 1.0 : max(sqrt(dot(center, center)) - sphere.w * view.stretch, 0.0);
  precise bool seen = error * view.stretch > view.tolerance * distance;
  return seen;
}

bool isNode(GpuCluster cluster) { return (cluster.shape & kClusterIsNode) != 0; }

// Whether a cluster is in the LOD cut. For a node, whether any cluster below it may be.
bool isChosen(LodView view, GpuCluster cluster) {
  return shows(view, cluster.coarserSphere, cluster.coarserError) && !shows(view, cluster.ownSphere, cluster.ownError);
}

// Whether every triangle has its back to the view. `direction` is that of a parallel view, and otherwise 0. It is
// tested in the mesh's space, where it holds under any transform.
bool facesAway(LodView view, GpuCluster cluster, vec3 direction) {
  vec4 cone = unpackSnorm4x8(cluster.cone);
  if (view.posed || cone.w == 1.0) return false;
  bool parallel = direction != vec3(0);
  vec3 place = vec3(view.rows[0].w, view.rows[1].w, view.rows[2].w);
  vec3 towards = (parallel ? direction : place) * inverse(mat3(view.rows)) + (parallel ? vec3(0) : cluster.center);
  return dot(towards, cone.xyz) > cone.w * length(towards) + (parallel ? 0.0 : 2.0 * length(cluster.halfSize));
}

#endif

// Finds a triangle of the visible clusters by its number.
#ifndef SCONCE_VISIBLE_TRIANGLE_GLSL
#define SCONCE_VISIBLE_TRIANGLE_GLSL

#include "render/common/clip_position.glsl"
#include "render/geometry/cluster_types.h"
#include "render/gpu_scene/scene.glsl"

READS(kBindingClusterWork, ClusterWork clusterWork);
READS(kBindingVisibleClusters, VisibleCluster visibleClusters[]);

// The first triangle number of a phase, and the one after its last.
uvec2 numbersOfPhase(uint phase) {
  uint start = 0;
  [[unroll]] for (uint earlier = 0; earlier + 1 < kMaxOpaquePhases; ++earlier) start += earlier < phase ? clusterWork.phases[earlier].visible.count : 0;
  return 32 * min(uvec2(start, start + clusterWork.phases[phase].visible.count), visibleClusters.length());
}

struct VisibleTriangle {
  uint instance;
  uint firstIndex;
  uint kind;
  bool exists;  // Its cluster may have fewer.
  bool movedBorder;
  float stray;
};

VisibleTriangle visibleTriangle(uint number) {
  VisibleCluster cluster = visibleClusters[number / 32];
  return VisibleTriangle(cluster.instance, cluster.firstIndex + 3 * (number % 32), cluster.shape >> kKindShift,
                         number % 32 < (cluster.shape & kClusterCountBits), (cluster.shape & kClusterMovedBorder) != 0, cluster.stray);
}

// Relative.
vec3 cornerOf(GpuInstance instance, uint index) {
  precise vec3 corner = vec4(vertexAt(instance.firstVertex + indexAt(index)).position, 1) * rowsRelativeTo(instance.rows, frame.eye);
  return corner;
}

// Widens a triangle within its plane by a 16th of a pixel at each edge, but no corner by more than two pixels. A
// module's simplified border is that near its neighbour's, so the two still abut.
mat3 widened(mat3 corners) {
  const float kWidening = 1.0 / 16.0;
  mat3 points;  // Homogeneous, in pixels.
  [[unroll]] for (uint i = 0; i < 3; ++i) points[i] = clipPosition(corners[i]).xyw * vec3(0.5 * vec2(frame.size), 1);
  mat3 edges = mat3(cross(points[1], points[2] - points[1]), cross(points[2], points[0] - points[2]), cross(points[0], points[1] - points[0]));
  vec3 lengths = vec3(length(edges[0].xy), length(edges[1].xy), length(edges[2].xy)) + 1e-30;
  float volume = abs(dot(cross(points[1] - points[0], points[2] - points[0]), points[0])) + 1e-30;
  mat3 wider = corners;
  [[unroll]] for (uint i = 0; i < 6; ++i) {
    uint moved = i / 2, from = (moved + 1 + i % 2) % 3, third = 3 - moved - from;
    float w = points[moved].z, share = min(kWidening * lengths[from] / volume, abs(points[from].z) / lengths[third]);
    wider[moved] += clamp(share * w, -0.25, 0.25) * (corners[moved] - corners[from]);
  }
  return wider;
}

// As both rasterisers draw it.
mat3 drawnCorners(VisibleTriangle triangle, GpuInstance instance) {
  mat3 corners;
  [[unroll]] for (uint i = 0; i < 3; ++i) corners[i] = cornerOf(instance, triangle.firstIndex + i);
  return triangle.movedBorder ? widened(corners) : corners;
}

// The barycentric coordinates where the ray through a point of the picture meets their plane.
vec3 weightsAt(mat3 corners, vec2 point) {
  vec3 origin = relativePosition(point, 0.0), ray = frame.forward + sideOf(point) * (1.0 - frame.orthographic);
  vec3 toSecond = corners[1] - corners[0], toThird = corners[2] - corners[0], away = origin - corners[0];
  vec3 across = cross(ray, toThird);
  float scale = dot(toSecond, across);
  vec2 weights = scale == 0.0 ? vec2(0) : vec2(dot(away, across), dot(ray, cross(away, toSecond))) / scale;
  return vec3(1.0 - weights.x - weights.y, weights);
}

#endif

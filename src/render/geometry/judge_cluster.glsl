// Tests a cluster or a node for the camera: by its level of detail, the frustum, its facing, its size and occlusion.
#include "render/common/culling.glsl"
#include "render/geometry/queue_span.glsl"
#include "render/gpu_scene/cluster_lod.glsl"

PUSH(CullClustersPush);

const uint kRejected = 0, kAccepted = 1, kDeferred = 2;

LodView cameraOn(GpuInstance instance) { return lodViewOf(instance, frame.eye, frame.lodTolerance, frame.orthographic != 0.0); }

uint judge(LodView view, GpuCluster cluster, bool doubleSided) {
  if (!isChosen(view, cluster)) return kRejected;
  if (push.culling == kCullNothing || (view.posed && isNode(cluster))) return kAccepted;
  vec3 center = vec4(cluster.center, 1) * view.rows;
  vec3 halfSize = cluster.halfSize + 4e-7 * (abs(cluster.center) + cluster.halfSize);
  mat3 axes = transpose(mat3(view.rows[0].xyz * halfSize, view.rows[1].xyz * halfSize, view.rows[2].xyz * halfSize));
  if (!inFrustum(center, abs(axes[0]) + abs(axes[1]) + abs(axes[2]))) return kRejected;
  if (!doubleSided && facesAway(view, cluster, frame.forward * frame.orthographic)) return kRejected;
  ScreenBox box = screenBox(false, center, axes);
  if (fallsBetweenPixels(box)) return kRejected;
  bool guess = push.occlusion == kAgainstLastFrame;
  if (guess) box = screenBox(true, center, axes);
  if (push.occlusion == kAgainstNothing || !occluded(box)) return kAccepted;
  return guess ? kDeferred : kRejected;
}

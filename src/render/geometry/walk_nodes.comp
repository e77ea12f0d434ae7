#version 460
// A workgroup for each queued span of nodes. It walks the tree below, depth first, and queues the spans of clusters.
#include "render/geometry/judge_cluster.glsl"

layout(local_size_x = 32) in;

shared uvec2 stack[32 * kMaxClusterTreeDepth];  // The first of a span, and its members.
shared uint height, deferred;

void walk(QueuedSpan root) {
  uint lane = gl_LocalInvocationIndex, below = 0;
  LodView view = cameraOn(instanceAt(root.instance));
  uvec2 span = uvec2(root.firstCluster, root.members);
  bool more;
  do {
    if (lane == 0) {
      height = below;
      deferred = 0;
    }
    barrier();
    if (((span.y >> lane) & 1u) != 0) {
      GpuCluster node = clusterAt(span.x + lane);
      QueuedSpan children = spanBelow(root.instance, span.x + lane - node.first, node.shape);
      uint verdict = judge(view, node, true);
      if (verdict == kDeferred) atomicOr(deferred, 1u << lane);
      if (verdict == kAccepted && (node.shape & kClusterOverNodes) == 0) queueSpan(push.phase, false, children);
      if (verdict == kAccepted && (node.shape & kClusterOverNodes) != 0) stack[atomicAdd(height, 1)] = uvec2(children.firstCluster, children.members);
    }
    barrier();
    if (lane == 0 && deferred != 0) queueSpan(push.phase + 1, true, QueuedSpan(root.instance, span.x, deferred, 0));
    more = height > 0;
    below = max(height, 1) - 1;
    span = stack[below];
    barrier();
  } while (more);
}

void main() {
  uint count = spanCount(push.phase, true), place = gl_WorkGroupID.x;
  do {
    walk(spans[spanListStart(push.phase, true) + place]);
  } while ((place += gl_NumWorkGroups.x) < count);
}

#version 460
// A team of 32 for each queued span of clusters. It lists those that pass, in their order, so that of two triangles at
// one depth the same one wins in every frame.
#include "render/geometry/judge_cluster.glsl"

layout(local_size_x = 32 * kTeamsPerGroup) in;
WRITES(kBindingVisibleClusters, VisibleCluster visibleClusters[]);

shared uint accepted[kTeamsPerGroup], deferred[kTeamsPerGroup], firstPlaces[kTeamsPerGroup], triangleCount;

// Gives each team its part of the list, with one atomic for all.
void makeRoom() {
  uint count = 0, start = 0;
  [[unroll]] for (uint team = 0; team < kTeamsPerGroup; ++team) count += bitCount(accepted[team]);
  if (count == 0) return;
  [[unroll]] for (uint phase = 0; phase + 1 < kMaxOpaquePhases; ++phase) start += phase < push.phase ? work.phases[phase].visible.count : 0;
  uint before = atomicAdd(work.phases[push.phase].visible.count, count), place = start + before;
  atomicMax(work.phases[push.phase].visible.groups[0], min((before + count - 1) / kTeamsPerGroup + 1, kMaxGroupsInRow));
  atomicAdd(counters.clusterTriangles, triangleCount);
  if (place + count > visibleClusters.length()) atomicAdd(counters.clustersDropped, min(place + count - visibleClusters.length(), count));
  [[unroll]] for (uint team = 0; team < kTeamsPerGroup; ++team) {
    firstPlaces[team] = place;
    place += bitCount(accepted[team]);
  }
}

void cull(QueuedSpan span) {
  uint team = gl_LocalInvocationIndex / 32, lane = gl_LocalInvocationIndex % 32, verdict = kRejected;
  if (lane == 0) accepted[team] = deferred[team] = 0;
  if (gl_LocalInvocationIndex == 0) triangleCount = 0;
  barrier();
  VisibleCluster visible;
  if (((span.members >> lane) & 1u) != 0) {
    GpuInstance instance = instanceAt(span.instance);
    GpuCluster cluster = clusterAt(span.firstCluster + lane);
    LodView view = cameraOn(instance);
    uint kind = batches[instance.batch].kind;
    verdict = judge(view, cluster, (kind & kKindDoubleSided) != 0);
    visible = VisibleCluster(span.instance, cluster.first, cluster.shape | (kind << kKindShift), cluster.stray * view.stretch);
    if (verdict == kDeferred) atomicOr(deferred[team], 1u << lane);
    if (verdict == kAccepted) {
      atomicOr(accepted[team], 1u << lane);
      atomicAdd(triangleCount, cluster.shape & kClusterCountBits);
    }
  }
  barrier();
  if (gl_LocalInvocationIndex == 0) makeRoom();
  if (lane == 1 && deferred[team] != 0) queueSpan(push.phase + 1, false, QueuedSpan(span.instance, span.firstCluster, deferred[team], 0));
  barrier();
  uint place = firstPlaces[team] + bitCount(accepted[team] & ((1u << lane) - 1));
  if (verdict == kAccepted && place < visibleClusters.length()) visibleClusters[place] = visible;
  barrier();
}

void main() {
  uint count = spanCount(push.phase, false), first = kTeamsPerGroup * gl_WorkGroupID.x;
  do {
    uint place = first + gl_LocalInvocationIndex / 32;
    QueuedSpan span = spans[spanListStart(push.phase, false) + min(place, count - 1)];
    if (place >= count) span.members = 0;
    cull(span);
  } while ((first += kTeamsPerGroup * gl_NumWorkGroups.x) < count);
}

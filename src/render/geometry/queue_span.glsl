// The lists of spans.
#include "render/geometry/cluster_types.h"

WRITES(kBindingClusterWork, ClusterWork work);
WRITES(kBindingSpans, QueuedSpan spans[]);
WRITES(kBindingCounters, Counters counters);

uint spanRoom() { return spans.length() / kSpanLists; }
uint spanListStart(uint phase, bool ofNodes) { return (2 * (phase % 2) + uint(ofNodes)) * spanRoom(); }
uint spanCount(uint phase, bool ofNodes) { return min(work.phases[phase].spans[uint(ofNodes)].count, spanRoom()); }

// All the children of a node or of a mesh, given its shape.
QueuedSpan spanBelow(uint instance, uint firstCluster, uint shape) {
  return QueuedSpan(instance, firstCluster, kNone >> (32 - (shape & kClusterCountBits)), 0);
}

void queueSpan(uint phase, bool ofNodes, QueuedSpan span) {
  uint place = atomicAdd(work.phases[phase].spans[uint(ofNodes)].count, 1), perGroup = ofNodes ? 1 : kTeamsPerGroup;
  if (place >= spanRoom()) {
    atomicAdd(counters.clustersDropped, bitCount(span.members));
    return;
  }
  spans[spanListStart(phase, ofNodes) + place] = span;
  if (place % perGroup == 0 && place / perGroup < kMaxGroupsInRow) atomicAdd(work.phases[phase].spans[uint(ofNodes)].groups[0], 1);
}

// A workgroup of 256 walks an octree together, eight nodes or cells at a step. The includer defines `touches`.
//
//     beginWalk(root);
//     for (uint item; stepWalk(item);) if (item != kNone) ...
//
// Every thread must make every call.
#include "render/shared/scene_types.h"

READS(kSlotTreeNodes, GpuTreeNode treeNodes[]);
READS(kSlotTreeCells, GpuTreeCell treeCells[]);

// World space.
bool touches(vec3 center, vec3 halfSize);

const uint kEntriesPerStep = 8;
// Each of the 24 levels can leave eight children and a cell of each entry, less those of the next step.
shared uint walkStack[24 * kEntriesPerStep * 8 + kEntriesPerStep];
shared uint walkTop;

void beginWalk(uint root) {
  barrier();
  if (gl_LocalInvocationIndex == 0) {
    walkStack[0] = root;
    walkTop = root == kNone ? 0 : 1;
  }
}

bool stepWalk(out uint item) {
  uint team = gl_LocalInvocationIndex / kTreeCellItems, lane = gl_LocalInvocationIndex % kTreeCellItems;
  barrier();
  uint top = walkTop;
  uint entry = team < top ? walkStack[top - 1 - team] : kNone;
  barrier();
  if (gl_LocalInvocationIndex == 0) walkTop = top - min(top, kEntriesPerStep);
  barrier();

  item = kNone;
  uint next = kNone;
  if (entry < kTreeCellBit) {
    if (lane < 8) {
      uint child = treeNodes[entry].children[lane];
      if (child != kNone && touches(treeNodes[child].center, treeNodes[child].halfSize)) next = child;
    } else if (lane == 8) {
      next = treeNodes[entry].firstCell | kTreeCellBit;
    }
  } else if (entry != kNone) {
    item = treeCells[entry - kTreeCellBit].items[lane];
    if (lane == 0) next = treeCells[entry - kTreeCellBit].next | kTreeCellBit;
  }
  if (next != kNone) walkStack[atomicAdd(walkTop, 1)] = next;
  return top > 0;
}

// A workgroup of 256 walks an octree together, eight nodes or cells at a step. The includer defines `touches`,
// and WALKS_LIGHTS for the lights' tree in place of the instances'.
//
//     beginWalk(root);
//     do {
//       uint item = stepWalk();
//       if (item != kNone) ...
//     } while (walking());
//
// Every thread must make every call.
#include "render/gpu_scene/scene.glsl"

#ifdef WALKS_LIGHTS
#define treeNodes lightNodes
#define treeNodeAt lightNodeAt
#define treeCells lightCells
#else
#define treeNodes instanceNodes
#define treeNodeAt instanceNodeAt
#define treeCells instanceCells
#endif

// World space.
bool touches(vec3 center, vec3 halfSize);

const uint kEntriesPerStep = 8;
// Each level can leave eight children and a cell of each entry, less those of the next step.
shared uint walkStack[kMaxTreeDepth * kEntriesPerStep * 8 + kEntriesPerStep];
shared uint walkTop;

uint walkEntries;  // On the stack, as each thread last saw it.

bool walking() { return walkEntries > 0; }

void beginWalk(uint root) {
  walkEntries = root == kNone ? 0 : 1;
  if (gl_LocalInvocationIndex == 0) walkStack[0] = root;
  barrier();
}

bool touchesNode(uint index) {
  GpuTreeNode node = treeNodeAt(index);
  return touches(node.center, node.halfSize);
}

// Gives some threads an item, and the rest kNone.
uint stepWalk() {
  uint team = gl_LocalInvocationIndex / kTreeCellItems, lane = gl_LocalInvocationIndex % kTreeCellItems;
  uint entry = team < walkEntries ? walkStack[walkEntries - 1 - team] : kNone;
  barrier();
  if (gl_LocalInvocationIndex == 0) walkTop = walkEntries - min(walkEntries, kEntriesPerStep);
  barrier();

  uint item = kNone, next = kNone;
  if (entry < kTreeCellBit) {
    if (lane < 8) {
      uint child = treeNodes[entry].children[lane];
      if (child != kNone && touchesNode(child)) next = child;
    } else if (lane == 8) {
      next = treeNodes[entry].firstCell | kTreeCellBit;
    }
  } else if (entry != kNone) {
    item = treeCells[entry - kTreeCellBit].items[lane];
    if (lane == 0) next = treeCells[entry - kTreeCellBit].next | kTreeCellBit;
  }
  if (next != kNone) walkStack[atomicAdd(walkTop, 1)] = next;
  barrier();
  walkEntries = walkTop;
  return item;
}

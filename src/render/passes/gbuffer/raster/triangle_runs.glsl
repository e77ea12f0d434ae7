// Finds a triangle by its number. The includer declares `work`.
#include "render/common/frame.glsl"
#include "render/gpu_scene/scene.glsl"

READS(kBindingTriangleRuns, TriangleRun runs[]);
READS(kBindingDrawList, uint drawList[]);

struct QueuedTriangle {
  uint instance, batch;
  uint firstIndex;
};

TriangleRun runOf(uint number) {
  uint found = 0, count = work.runCount;
  for (uint stride = 1u << findMSB(count); stride != 0; stride >>= 1) {
    if (found + stride < count && runs[found + stride].firstTriangle <= number) found += stride;
  }
  return runs[found];
}

QueuedTriangle triangleIn(TriangleRun run, uint number) {
  uint place = number - run.firstTriangle, member = place / run.triangleCount;
  uint firstIndex = batches[run.batch].firstIndex + 3 * (place - member * run.triangleCount);
  return QueuedTriangle(drawList[run.listStart + member], run.batch, firstIndex);
}

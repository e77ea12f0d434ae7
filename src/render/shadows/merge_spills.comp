#version 460
// A workgroup for each page that has spilt. It adds the layers to the page, and leaves them empty.
#include "render/common/features.glsl"
#include "render/shadows/page_blocks.glsl"

layout(local_size_x = 256) in;
READS(kBindingShadowJobs, ShadowJob jobs[]);
READS(kBindingSpills, Spills spills);
WRITES(kBindingSpillLayers, uint layers[]);

mat4 takeLayer(PageView view, uint layer) {
  mat4 depth = mat4(0);
  if (layer >= kMaxSpillLayers) return depth;
  [[unroll]] for (uint i = 0; i < 16; ++i) {
    depth[i / 4][i % 4] = unpackPageDepth(layers[placeInLayer(layer, i)], view.sun);
    layers[placeInLayer(layer, i)] = 0;
  }
  return depth;
}

mat4 nearest(mat4 a, mat4 b) { return mat4(max(a[0], b[0]), max(a[1], b[1]), max(a[2], b[2]), max(a[3], b[3])); }

void main() {
  uint number = gl_WorkGroupID.x, toSetAside = spills.pages[number].layers[0];
  ShadowJob job = jobs[spills.pages[number].job];
  PageView view = viewOfJob(job);
  mat4 first = takeLayer(view, toSetAside), second = takeLayer(view, spills.pages[number].layers[1]);
  mat4 depth = nearest(loadBlock(view, job.page, job.face), nearest(first, second));
  storeBlock(view, job.page, job.face, depth);
  if (toSetAside < kMaxSpillLayers) {
    depth = nearest(loadBlock(view, job.cachePage, job.face), first);
    storeBlock(view, job.cachePage, job.face, depth);
  }
  if (toSetAside < kMaxSpillLayers || spills.pages[number].allStatic != 0) noteFarthest(view, job.page, depth, true);
}

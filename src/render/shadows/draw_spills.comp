#version 460
// samples textures
// A workgroup for each chunk of clusters that draw_pages.comp has spilt. It draws them into its page's spill layer,
// with an atomic maximum.
#include "render/common/features.glsl"
#include "render/shadows/page_blocks.glsl"
#include "render/shadows/rasterise.glsl"

layout(local_size_x = 256) in;
READS(kBindingShadowJobs, ShadowJob jobs[]);
READS(kBindingSpills, Spills spills);
WRITES(kBindingSpillLayers, uint layers[]);

void main() {
  uint chunk = gl_WorkGroupID.x, count = spills.chunks[chunk].clusterCount, team = gl_LocalInvocationIndex / 32;
  PageView view = viewOfJob(jobs[spills.chunks[chunk].job]);
  beginPage();
  mat4 depth = mat4(0);
  uint first = 0;
  do {
    uvec2 spilt = spills.chunks[chunk].clusters[min(first + team, count - 1)];
    drawClusters(view, unpackRun(first + team < count ? spilt : uvec2(0)), depth);
  } while ((first += kClustersPerBatch) < count);
  takeSmallDepth(view, depth);
  [[unroll]] for (uint i = 0; i < 16; ++i) {
    uint packed = packPageDepth(depth[i / 4][i % 4], view.sun);
    if (packed != 0) atomicMax(layers[placeInLayer(spills.chunks[chunk].layer, i)], packed);
  }
}

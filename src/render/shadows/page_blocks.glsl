// A workgroup of 256 holds a page, with 4 x 4 texels of reversed depth in each thread, as `mat4[row][column]`.
#include "render/gpu_scene/scene.glsl"
#include "render/shadows/page_view.glsl"

layout(binding = kBindingShadowAtlas, rg32ui) uniform restrict uimage2D atlas;
WRITES(kBindingPages, Page pages[]);

shared uint farthest[16];

PageView viewOfJob(ShadowJob job) {
  PageView view = viewOf(lights[pages[job.page].light - 1], pages[job.page].address, pages[job.page].drawnDepth, job.face);
  if (!kHasSuns) view.sun = false;
  return view;
}

ivec2 ownBlock() { return ivec2(compactOrder(gl_LocalInvocationIndex) * 4); }

// A packed face is smaller than a page.
bool hasBlock(PageView view) { return all(lessThan(ownBlock(), ivec2(view.size))); }

ivec2 ownElement(uint page, int face) { return (pageCorner(page) + packedFaceCorner(face) + ownBlock()) / 2; }

mat4 loadBlock(PageView view, uint page, int face) {
  mat4 depth = mat4(0);
  if (!hasBlock(view)) return depth;
  [[unroll]] for (int i = 0; i < 4; ++i) {
    uvec2 rows = imageLoad(atlas, ownElement(page, face) + ivec2(i % 2, i / 2)).xy;
    [[unroll]] for (int k = 0; k < 4; ++k) {
      depth[i / 2 * 2 + k / 2][i % 2 * 2 + k % 2] = unpackPageDepth((rows[k / 2] >> (16 * (k % 2))) & 0xFFFFu, view.sun);
    }
  }
  return depth;
}

void storeBlock(PageView view, uint page, int face, mat4 depth) {
  if (!hasBlock(view)) return;
  [[unroll]] for (int i = 0; i < 4; ++i) {
    uvec4 rows = uvec4(0);
    [[unroll]] for (int k = 0; k < 4; ++k) {
      rows[k / 2] |= packPageDepth(depth[i / 2 * 2 + k / 2][i % 2 * 2 + k % 2], view.sun) << 16 * (k % 2);
    }
    imageStore(atlas, ownElement(page, face) + ivec2(i % 2, i / 2), rows);
  }
}

// Stores the farthest static depth of each of the page's 4 x 4 squares, for page_occlusion.glsl. Every thread calls it,
// at most once.
void noteFarthest(PageView view, uint page, mat4 depth, bool isStatic) {
  uint thread = gl_LocalInvocationIndex;
  if (thread < 16) farthest[thread] = 0xFFFFu;
  barrier();
  uvec2 square = compactOrder(thread) / 4;
  vec4 least = min(min(depth[0], depth[1]), min(depth[2], depth[3]));
  atomicMin(farthest[4 * square.y + square.x], packPageDepth(min(smallest(least.xyz), least.w), view.sun));
  barrier();
  if (thread < 8) pages[page].farthest[thread] = isStatic ? farthest[2 * thread] | (farthest[2 * thread + 1] << 16) : 0;
}

// The index of one of the thread's texels in a spill layer.
uint placeInLayer(uint layer, uint texel) { return (16 * layer + texel) * 256 + gl_LocalInvocationIndex; }

// Draws eight clusters into a page. Each thread sets up one triangle, and draws it into shared memory if it is small.
// Then each fills its own 4 x 4 texels, in registers, from the large triangles that touch them. Either method alone
// would leave most threads waiting: for the one whose triangle is a wall, or for the one whose texels hold a whole
// distant character.
#include "render/shadows/page_triangle.glsl"
#include "render/shadows/alpha_test.glsl"
#define BLOCK_WORDS 4
#include "render/common/block_bits.glsl"

const uint kClusterTriangles = 32;
const uint kClustersPerBatch = 8;
// Runs of four texels in the bounds of a small triangle; at most 8. Atomics are dear on lavapipe.
const int kMaxSmallRuns = kSoftware ? 2 : 4;

struct QueuedCluster {
  uint instance;
  uint firstIndex;
  uint triangleCount;
};

// In two words, as queues hold clusters and spans of them.
uvec2 packRun(uint instance, uint first, uint shape) { return uvec2(instance + (shape & kClusterCountBits) * kMaxInstances, first); }
QueuedCluster unpackRun(uvec2 run) { return QueuedCluster(run.x % kMaxInstances, run.y, run.x / kMaxInstances); }

shared uint smallDepth[kPageTexels * kPageTexels / 2];  // Packed reversed depth, two texels of a row to a word.
shared vec4 largeEdges[3][kBlockTriangles];
shared float largeNearest[kBlockTriangles];
shared uint largeThreads[kBlockTriangles];  // The thread that set each up; kNone with no alpha test.
shared uint largeCount;
shared uvec2 batchClusters[kClustersPerBatch];  // An instance and a first index.

uint smallIndex(ivec2 texel) { return (texel.y * kPageTexels + texel.x) / 2; }

void beginPage() {
  [[unroll]] for (uint i = 0; i < 8; ++i) smallDepth[gl_LocalInvocationIndex + 256 * i] = 0;
}

// Adds the small triangles so far to the thread's own texels.
void takeSmallDepth(PageView view, inout mat4 depth) {
  ivec2 corner = ivec2(compactOrder(gl_LocalInvocationIndex) * 4);
  [[unroll]] for (int i = 0; i < 8; ++i) {
    uint pair = smallDepth[smallIndex(corner + ivec2(i % 2 * 2, i / 2))];
    [[unroll]] for (int k = 0; k < 2; ++k) {
      float small = unpackPageDepth((pair >> (16 * k)) & 0xFFFFu, view.sun);
      depth[i / 2][i % 2 * 2 + k] = max(depth[i / 2][i % 2 * 2 + k], small);
    }
  }
}

void raiseSmallDepth(ivec2 texel, uint packed) {
  uint index = smallIndex(texel), shift = 16 * (texel.x % 2), seen = smallDepth[index];
  bool done;
  do {
    uint wanted = (seen & ~(0xFFFFu << shift)) | (packed << shift);
    done = wanted <= seen;
    if (!done) {
      uint before = seen;
      seen = atomicCompSwap(smallDepth[index], before, wanted);
      done = seen == before;
    }
  } while (!done);
}

// First finds the covered texels and then visits them, so that threads wait for the most texels, not the widest bounds.
void drawSmall(PageView view, uint caster, uint firstIndex, PageTriangle triangle, ivec2 first, ivec2 runs) {
  uint covered = 0, place = 0;
  ivec2 offset = ivec2(0);
  do {
    vec2 point = vec2(first + offset) + 0.5;
    vec4 here = depthAlong(triangle, point.x + vec4(0, 1, 2, 3), point.y);
    uvec4 bits = mix(uvec4(0), uvec4(1, 2, 4, 8), greaterThan(here, vec4(0)));
    covered |= (bits.x | bits.y | bits.z | bits.w) << place;
    place += 4;
    offset = offset.x + 4 < 4 * runs.x ? ivec2(offset.x + 4, offset.y) : ivec2(0, offset.y + 1);
  } while (offset.y < runs.y);
  if (covered == 0) return;

  bool alphaTested = isAlphaTested(caster);
  AlphaTest alphaTest = kNoAlphaTest;
  if (alphaTested) alphaTest = alphaTestOf(view, caster, firstIndex);
  float perWidth = 0.25 / runs.x;
  do {
    int bit = findLSB(covered), row = int((bit + 0.5) * perWidth);
    covered &= covered - 1;
    ivec2 texel = first + ivec2(bit - 4 * runs.x * row, row);
    vec2 point = vec2(texel) + 0.5;
    if (texel.x >= view.size || (alphaTested && failsAlphaTest(view, alphaTest, triangle, point))) continue;
    raiseSmallDepth(texel, packPageDepth(depthAlong(triangle, point.xxxx, point.y).x, view.sun));
  } while (covered != 0);
}

// Alpha tests the block's texels that pass the depth test, and sets those that fail to 0.
void alphaTestBlock(PageView view, uint thread, PageTriangle triangle, vec2 corner, mat4 depth, inout mat4 here) {
  uint nearer = 0, holes = 0;
  [[unroll]] for (int i = 0; i < 16; ++i) nearer |= here[i / 4][i % 4] > depth[i / 4][i % 4] ? 1u << i : 0;
  if (nearer == 0) return;
  uvec2 cluster = batchClusters[thread / kClusterTriangles];
  AlphaTest alphaTest = alphaTestOf(view, cluster.x, cluster.y + 3 * (thread % kClusterTriangles));
  do {
    int i = findLSB(nearer);
    if (failsAlphaTest(view, alphaTest, triangle, corner + vec2(i % 4, i / 4))) holes |= 1u << i;
    nearer &= nearer - 1;
  } while (nearer != 0);
  [[unroll]] for (int i = 0; i < 16; ++i) here[i / 4][i % 4] = ((holes >> i) & 1u) != 0 ? 0.0 : here[i / 4][i % 4];
}

// `depth[row]` holds the block's reversed depths.
void fillBlock(PageView view, uvec2 block, inout mat4 depth) {
  vec2 corner = vec2(block * 4) + 0.5;
  if (!beginBlock(block)) return;
  do {
    uint slot = nextInBlock(block);
    PageTriangle triangle = PageTriangle(mat3x4(largeEdges[0][slot], largeEdges[1][slot], largeEdges[2][slot]), largeNearest[slot]);
    mat4 here;
    [[unroll]] for (int row = 0; row < 4; ++row) here[row] = depthAlong(triangle, corner.x + vec4(0, 1, 2, 3), corner.y + row);
    if (kHasMaskedCasters) {
      if (largeThreads[slot] != kNone) alphaTestBlock(view, largeThreads[slot], triangle, corner, depth, here);
    }
    [[unroll]] for (int row = 0; row < 4; ++row) depth[row] = max(depth[row], here[row]);
  } while (moreInBlock());
}

// Every thread calls it with the cluster of its team of 32, which may have no triangles.
void drawClusters(PageView view, QueuedCluster cluster, inout mat4 depth) {
  uint thread = gl_LocalInvocationIndex, lane = thread % kClusterTriangles, firstIndex = cluster.firstIndex + 3 * lane;
  if (thread == 0) largeCount = 0;
  if (kHasMaskedCasters && lane == 0) batchClusters[thread / kClusterTriangles] = uvec2(cluster.instance, cluster.firstIndex);
  clearBlockBits();
  barrier();
  // Initialised, or the compiler takes them for live across the enclosing loops, and holds registers for them.
  PageTriangle triangle = PageTriangle(mat3x4(0), 0.0);
  ivec2 first = ivec2(0), last = first;
  uint place = kNone;
  if (lane < cluster.triangleCount && setUpTriangle(view, cluster.instance, firstIndex, triangle, first, last)) {
    ivec2 runs = ivec2((last.x - first.x) / 4, last.y - first.y) + 1;
    if (runs.x * runs.y <= kMaxSmallRuns) {
      drawSmall(view, cluster.instance, firstIndex, triangle, first, runs);
    } else {
      place = atomicAdd(largeCount, 1);
    }
  }
  // Shared memory holds half a batch of large triangles.
  for (uint start = 0;; start += kBlockTriangles) {
    uint slot = place - start;
    if (slot < kBlockTriangles) {
      [[unroll]] for (uint i = 0; i < 3; ++i) largeEdges[i][slot] = triangle.edges[i];
      largeNearest[slot] = triangle.nearest;
      if (kHasMaskedCasters) largeThreads[slot] = isAlphaTested(cluster.instance) ? thread : kNone;
      markBlocks(slot, first, last);
    }
    barrier();
    bool more = start + kBlockTriangles < largeCount;
    fillBlock(view, compactOrder(thread), depth);
    barrier();
    if (!more) break;
    clearBlockBits();
    barrier();
  }
}

#version 460
// samples textures
// Draws every page that needs it, in one dispatch. A workgroup takes a page from the octree to its texels: the
// instances that the page sees, then their clusters, then their triangles, through a short queue at each stage.
#include "render/common/features.glsl"
#include "render/shadows/page_view.glsl"
#include "render/gpu_scene/octree_walk.glsl"

layout(local_size_x = 256) in;
PUSH(DrawPagesPush);
layout(binding = kBindingShadowAtlas, rg32ui) uniform restrict uimage2D atlas;
READS(kBindingListedCasters, uint dynamicCasters[]);
READS(kBindingShadowJobs, ShadowJob jobs[]);
READS(kBindingShadowWork, ShadowWork work);
WRITES(kBindingPages, Page pages[]);

#include "render/shadows/rasterise.glsl"

// A simplified caster may stray by this many texels, which the bias covers.
const float kToleratedError = 0.12;

struct QueuedCaster {
  uint instance;
  uint firstCluster, clusterCount;
};

// A stage runs until the next one's queue holds this many, and may then add 256. Halving the largest mesh adds up to
// 8 casters for each of 20 halvings.
const uint kEnoughQueued = 96;
shared QueuedCaster casterQueue[kEnoughQueued + 256 + 160];
shared QueuedCluster clusterQueue[kEnoughQueued + 256];
shared uint casterCount, clusterCount;
shared bool metDynamic;
shared uint farthest[16];

PageView view;

bool touches(vec3 center, vec3 halfSize) { return seesWorldBox(view, center, halfSize); }

void queueCaster(uint index, bool withStatic, bool withDynamic) {
  GpuInstance instance = instanceAt(index);
#ifdef EFFECT
  // An effect draws its own instances over each finished page. They are never part of its static depth.
  if (instance.effect != push.effect) return;
  const bool dynamic = true;
#else
  if ((instance.flags & kInstanceEffectCaster) != 0) return;
  bool dynamic = (instance.flags & kInstanceDynamic) != 0;
#endif
  if ((instance.flags & kInstanceCaster) == 0 || !(dynamic ? withDynamic : withStatic)) return;
  if (!touches(instance.center, instance.halfSize)) return;
  if (dynamic) metDynamic = true;

  vec3 squares = square(instance.rows[0].xyz) + square(instance.rows[1].xyz) + square(instance.rows[2].xyz);
  float texel = view.texelSize * (view.sun ? 1.0 : largest(abs(instance.center - view.origin) - instance.halfSize));
  float tolerated = kToleratedError * texel * inversesqrt(largest(squares));
  if (EFFECT_REACH > 0.0) tolerated = 0.0;  // A simplified mesh lacks the vertices to bend at.
  uint lod = 0;
  while (lod + 1 < kMaxCasterLods && meshes[instance.mesh].lods[lod + 1].error < tolerated) ++lod;
  GpuCasterLod chosen = meshes[instance.mesh].lods[lod];
  casterQueue[atomicAdd(casterCount, 1)] = QueuedCaster(index, chosen.firstCluster, chosen.clusterCount);
}

// Each team of 32 tests that many clusters of one caster, and queues the rest of a large one again in two halves.
void queueClusters(uint queued) {
  uint team = gl_LocalInvocationIndex / 32, lane = gl_LocalInvocationIndex % 32;
  QueuedCaster caster = QueuedCaster(0, 0, 0);
  if (team < queued) caster = casterQueue[queued - 1 - team];
  barrier();
  if (gl_LocalInvocationIndex == 0) casterCount = queued - min(queued, 8);
  barrier();
  if (lane < caster.clusterCount) {
    GpuCluster cluster = clusterAt(caster.firstCluster + lane);
    mat3x4 rows = rowsRelativeTo(instanceAt(caster.instance).rows, view.origin);
    vec3 halfSize = cluster.halfSize * mat3(abs(rows[0].xyz), abs(rows[1].xyz), abs(rows[2].xyz));
    if (sees(view, vec4(cluster.center, 1) * rows, halfSize + EFFECT_REACH)) {
      clusterQueue[atomicAdd(clusterCount, 1)] = QueuedCluster(caster.instance, cluster.firstIndex, cluster.triangleCount);
    }
  }
  uint rest = caster.clusterCount - min(caster.clusterCount, 32), firstHalf = min(rest, (rest + 63) / 64 * 32);
  uint part = lane == 0 ? firstHalf : lane == 1 ? rest - firstHalf : 0;
  if (part > 0) {
    casterQueue[atomicAdd(casterCount, 1)] = QueuedCaster(caster.instance, caster.firstCluster + 32 + lane * firstHalf, part);
  }
  barrier();
}

void drawQueuedClusters(uint queued, inout mat4 depth) {
  uint team = gl_LocalInvocationIndex / 32;
  do {
    QueuedCluster cluster = QueuedCluster(0, 0, 0);
    if (team < queued) cluster = clusterQueue[queued - 1 - team];
    drawClusters(view, cluster, depth);
    queued -= min(queued, kClustersPerBatch);
  } while (queued > 0);
  if (gl_LocalInvocationIndex == 0) clusterCount = 0;
  barrier();
}

void drawCasters(bool withStatic, bool withDynamic, inout mat4 depth) {
  bool fromList = !withStatic && push.dynamicCount != kNone;
  uint unlisted = fromList ? push.dynamicCount : 0, queuedCasters = 0, queuedClusters;
  beginWalk(fromList ? kNone : push.root);
  do {
    do {
      if (queuedCasters >= kEnoughQueued) break;
      uint instance = stepWalk();
      if (gl_LocalInvocationIndex < unlisted) instance = dynamicCasters[unlisted - 1 - gl_LocalInvocationIndex];
      unlisted -= min(unlisted, 256);
      if (instance != kNone) queueCaster(instance, withStatic, withDynamic);
      barrier();
      queuedCasters = casterCount;
    } while ((walking() || unlisted > 0) && queuedCasters < kEnoughQueued);
    do {
      queueClusters(queuedCasters);
      queuedCasters = casterCount;
      queuedClusters = clusterCount;
    } while (queuedCasters > 0 && queuedClusters < kEnoughQueued);
    drawQueuedClusters(queuedClusters, depth);
  } while (walking() || unlisted > 0 || queuedCasters > 0);
  takeSmallDepth(view, depth);
}

mat4 loadBlock(ivec2 texel) {
  mat4 depth;
  [[unroll]] for (int i = 0; i < 4; ++i) {
    uvec2 rows = imageLoad(atlas, texel / 2 + ivec2(i % 2, i / 2)).xy;
    [[unroll]] for (int k = 0; k < 4; ++k) {
      depth[i / 2 * 2 + k / 2][i % 2 * 2 + k % 2] = unpackPageDepth(rows[k / 2] >> 16 * (k % 2) & 0xFFFFu, view.sun);
    }
  }
  return depth;
}

void storeBlock(ivec2 texel, mat4 depth) {
  [[unroll]] for (int i = 0; i < 4; ++i) {
    uvec4 rows = uvec4(0);
    [[unroll]] for (int k = 0; k < 4; ++k) {
      rows[k / 2] |= packPageDepth(depth[i / 2 * 2 + k / 2][i % 2 * 2 + k % 2], view.sun) << 16 * (k % 2);
    }
    imageStore(atlas, texel / 2 + ivec2(i % 2, i / 2), rows);
  }
}

// For keep_pages.comp. Every thread calls it.
void noteFarthest(uint page, mat4 depth) {
  uvec2 square = compactOrder(gl_LocalInvocationIndex) / 4;
  vec4 least = min(min(depth[0], depth[1]), min(depth[2], depth[3]));
  atomicMin(farthest[4 * square.y + square.x], packPageDepth(min(smallest(least.xyz), least.w), view.sun));
  barrier();
  uint word = gl_LocalInvocationIndex;
  if (word < 8) pages[page].farthest[word] = metDynamic ? 0 : farthest[2 * word] | (farthest[2 * word + 1] << 16);
}

void main() {
  uint number = gl_WorkGroupID.y * kJobColumns + gl_WorkGroupID.x;
  if (number >= work.jobCount) return;
  ShadowJob job = jobs[number];
  view = viewOf(lights[pages[job.page].light - 1], pages[job.page].address, pages[job.page].drawnDepth, job.face);
  if (!kHasSuns) view.sun = false;
  if (gl_LocalInvocationIndex == 0) {
    casterCount = clusterCount = 0;
    metDynamic = false;
  }
  if (gl_LocalInvocationIndex < 16) farthest[gl_LocalInvocationIndex] = 0xFFFFu;
  beginPage();
  ivec2 texel = ivec2(compactOrder(gl_LocalInvocationIndex) * 4);
  bool inPage = all(lessThan(texel, ivec2(view.size)));
  texel += packedFaceCorner(job.face);

#ifdef EFFECT
  job.staticSource = kStaticInPage;
  job.cachePage = kNone;
  const uint kMet = kPageHasDynamicCasters | kPageHasEffectCasters;
#else
  const uint kMet = kPageHasDynamicCasters;
#endif
  vec4 backdrop = vec4(view.sun ? 0.0 : view.projection[3].w / view.depth);
  mat4 depth = mat4(backdrop, backdrop, backdrop, backdrop);
  bool cached = job.staticSource != kStaticDrawn, setAside = job.cachePage != kNone;
  if (cached && inPage) depth = loadBlock(pageCorner(job.staticSource == kStaticInPage ? job.page : job.cachePage) + texel);
  // Static casters get a round of their own only if their depth is to be set aside.
  for (uint round = setAside && !cached ? 0 : 1;; ++round) {
    if (round == 1 && setAside && inPage && job.staticSource != kStaticInCache) {
      storeBlock(pageCorner(job.cachePage) + texel, depth);
    }
    drawCasters(round == 0 || !(setAside || cached), round == 1, depth);
    if (!cached && round == (setAside ? 0 : 1)) noteFarthest(job.page, depth);
    if (round == 1) break;
  }
  if (inPage) storeBlock(pageCorner(job.page) + texel, depth);
  if (gl_LocalInvocationIndex == 0 && metDynamic) atomicOr(pages[job.page].state, kMet);
}

#version 460
// samples textures
// Draws every page that needs it, in one dispatch. A workgroup takes a page from the octree to its texels: the
// instances that the page sees, then their clusters, then their triangles, through a short queue at each stage.
#include "render/common/features.glsl"
#include "render/shadows/page_view.glsl"
#include "render/gpu_scene/cluster_lod.glsl"
#include "render/gpu_scene/octree_walk.glsl"

layout(local_size_x = 256) in;
PUSH(DrawPagesPush);
layout(binding = kBindingShadowAtlas, rg32ui) uniform restrict uimage2D atlas;
READS(kBindingListedCasters, uint dynamicCasters[]);
READS(kBindingShadowJobs, ShadowJob jobs[]);
READS(kBindingShadowWork, ShadowWork work);
WRITES(kBindingPages, Page pages[]);

#include "render/shadows/rasterise.glsl"

// The children of a node or of a mesh.
struct CasterSpan {
  uint instanceAndCount;  // The count is above kMaxInstances.
  uint firstCluster;
};

// A stage runs until the next one's queue holds this many, and may then add 256.
const uint kEnoughQueued = 96;
// Past this, one team alone takes from the queue, depth first.
const uint kRoomForAllTeams = kEnoughQueued + 2 * 256;
shared CasterSpan casterQueue[kRoomForAllTeams + 32 * kMaxClusterTreeDepth];
shared QueuedCluster clusterQueue[kEnoughQueued + 256];
shared uint casterCount, clusterCount;
shared bool metDynamic;
shared uint farthest[16];

PageView view;

bool touches(vec3 center, vec3 halfSize) { return seesWorldBox(view, center, halfSize); }

void queueSpan(uint instance, uint firstCluster, uint shape) {
  casterQueue[atomicAdd(casterCount, 1)] = CasterSpan(instance + (shape & kClusterCountBits) * kMaxInstances, firstCluster);
}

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
  queueSpan(index, meshes[instance.mesh].firstRoot, meshes[instance.mesh].rootShape);
}

bool seesCluster(GpuInstance instance, GpuCluster cluster) {
  // A simplified mesh lacks the vertices for an effect to bend at.
  LodView lod = lodViewOf(instance, view.origin, EFFECT_REACH > 0.0 ? 0.0 : push.toleratedError * view.texelSize, view.sun);
  if (!isChosen(lod, cluster)) return false;
  if (lod.posed && isNode(cluster)) return true;
  vec3 halfSize = cluster.halfSize * mat3(abs(lod.rows[0].xyz), abs(lod.rows[1].xyz), abs(lod.rows[2].xyz));
  if (!sees(view, vec4(cluster.center, 1) * lod.rows, halfSize + EFFECT_REACH)) return false;
  return !(hidesBackFaces(view, instance) && facesAway(lod, cluster, view.sun ? -view.projection[3].xyz : vec3(0)));
}

// Each team of 32 tests a span, and queues the clusters that pass and the children of the nodes that do.
void queueClusters(uint queued) {
  uint team = gl_LocalInvocationIndex / 32, lane = gl_LocalInvocationIndex % 32;
  uint teams = min(queued, clamp((kRoomForAllTeams - min(queued, kRoomForAllTeams)) / 32, 1, 8));
  CasterSpan span = CasterSpan(0, 0);
  if (team < teams) span = casterQueue[queued - 1 - team];
  barrier();
  if (gl_LocalInvocationIndex == 0) casterCount = queued - teams;
  barrier();
  if (lane < span.instanceAndCount / kMaxInstances) {
    uint instance = span.instanceAndCount % kMaxInstances, number = span.firstCluster + lane;
    GpuCluster cluster = clusterAt(number);
    bool seen = seesCluster(instanceAt(instance), cluster);
    if (seen && isNode(cluster)) queueSpan(instance, number - cluster.first, cluster.shape);
    if (seen && !isNode(cluster)) clusterQueue[atomicAdd(clusterCount, 1)] = QueuedCluster(instance, cluster.first, cluster.shape & kClusterCountBits);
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

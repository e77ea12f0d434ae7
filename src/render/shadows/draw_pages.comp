#version 460
// samples textures
// Draws every page that needs it, in one dispatch. A workgroup takes a page from the octree to its texels: the
// instances that the page sees, then their clusters, then their triangles, through a short queue at each stage.
#include "render/common/features.glsl"
#include "render/shadows/page_blocks.glsl"
#include "render/gpu_scene/cluster_lod.glsl"
#include "render/gpu_scene/octree_walk.glsl"

layout(local_size_x = 256) in;
PUSH(DrawPagesPush);
READS(kBindingListedCasters, uint dynamicCasters[]);
READS(kBindingShadowJobs, ShadowJob jobs[]);
WRITES(kBindingShadowWork, ShadowWork work);

#include "render/shadows/page_occlusion.glsl"
#include "render/shadows/rasterise.glsl"

uint jobNumber() { return gl_WorkGroupID.y * kJobColumns + gl_WorkGroupID.x; }

// A stage runs until the next one's queue holds this many entries. Its last step may add 256 more.
const uint kEnoughQueued = 96;
// Past this, one team alone takes from the queue, depth first.
const uint kRoomForAllTeams = kEnoughQueued + 2 * 256;
shared uvec2 casterQueue[kRoomForAllTeams + 32 * kMaxClusterTreeDepth];  // Spans: the children of a node or of a mesh.
shared uvec2 clusterQueue[kEnoughQueued + 256];
shared uint casterCount, clusterCount;
shared bool metDynamic, metMask;

PageView view;
uint occludingPage = kNone;  // This one, if its static depth is known to be up to date.

#ifdef EFFECT
bool spillQueue(uint count, uint round) { return false; }
void endSpilling(bool allStatic) {}
#else
#include "render/shadows/spill_clusters.glsl"
#endif

bool touches(vec3 center, vec3 halfSize) { return seesWorldBox(view, center, halfSize); }

void queueSpan(uint instance, uint firstCluster, uint shape) { casterQueue[atomicAdd(casterCount, 1)] = packRun(instance, firstCluster, shape); }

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
  vec3 rounded = instance.halfSize + abs(instance.center) * 2e-7;
  if (occludingPage != kNone && isHidden(view, occludingPage, instance.center - view.origin, rounded)) return;
  if (dynamic) metDynamic = true;
  if (kHasMaskedCasters && (instance.flags & kInstanceMasked) != 0) metMask = true;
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
  uvec2 span = team < teams ? casterQueue[queued - 1 - team] : uvec2(0);
  barrier();
  if (gl_LocalInvocationIndex == 0) casterCount = queued - teams;
  barrier();
  if (lane < span.x / kMaxInstances) {
    uint instance = span.x % kMaxInstances, number = span.y + lane;
    GpuCluster cluster = clusterAt(number);
    bool seen = seesCluster(instanceAt(instance), cluster);
    if (seen && isNode(cluster)) queueSpan(instance, number - cluster.first, cluster.shape);
    if (seen && !isNode(cluster)) clusterQueue[atomicAdd(clusterCount, 1)] = packRun(instance, cluster.first, cluster.shape);
  }
  barrier();
}

void drawQueuedClusters(uint queued, uint round, inout mat4 depth) {
  uint team = gl_LocalInvocationIndex / 32;
  if (spillQueue(queued, round)) queued = 0;
  while (queued > 0) {
    drawClusters(view, unpackRun(team < queued ? clusterQueue[queued - 1 - team] : uvec2(0)), depth);
    queued -= min(queued, kClustersPerBatch);
  }
  barrier();
  if (gl_LocalInvocationIndex == 0) clusterCount = 0;
  barrier();
}

// Round 0 is of static casters alone.
void drawCasters(uint round, bool withStatic, inout mat4 depth) {
  bool withDynamic = round == 1;
  bool fromList = !withStatic && push.dynamicCount != kNone;
  uint unlisted = fromList ? push.dynamicCount : 0, queuedCasters = 0;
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
    } while (queuedCasters > 0 && clusterCount < kEnoughQueued);
    drawQueuedClusters(clusterCount, round, depth);
  } while (walking() || unlisted > 0 || queuedCasters > 0);
  takeSmallDepth(view, depth);
}

void main() {
  if (inOtherSlice()) return;
  if (jobNumber() >= work.jobCount) return;
  ShadowJob job = jobs[jobNumber()];
  view = viewOfJob(job);
  if (gl_LocalInvocationIndex == 0) {
    casterCount = clusterCount = 0;
    metDynamic = metMask = false;
  }
  beginPage();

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
#ifndef EFFECT
  if (cached && view.size == kPageTexels) occludingPage = job.page;
#endif
  if (cached) depth = loadBlock(view, job.staticSource == kStaticInPage ? job.page : job.cachePage, job.face);
  // Static casters get a round of their own only if their depth goes to the static cache.
  for (uint round = setAside && !cached ? 0 : 1;; ++round) {
    if (round == 1 && setAside && job.staticSource != kStaticInCache) storeBlock(view, job.cachePage, job.face, depth);
    drawCasters(round, round == 0 || !(setAside || cached), depth);
    if (!cached && round == (setAside ? 0 : 1)) noteFarthest(view, job.page, depth, !metDynamic);
    if (round == 1) break;
  }
  storeBlock(view, job.page, job.face, depth);
  if (gl_LocalInvocationIndex != 0) return;
  if (metDynamic) atomicOr(pages[job.page].state, kMet);
  endSpilling(!cached && !metDynamic);
}

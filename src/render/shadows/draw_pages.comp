#version 460
// Draws every page that needs it, in one dispatch. A workgroup takes a page from the octree to its texels: the
// instances that the page sees, then their clusters, then their triangles, through a short queue at each stage.
#include "render/lights/features.glsl"
#include "render/shadows/page_view.glsl"
#include "render/shared/octree_walk.glsl"

layout(local_size_x = 256) in;
layout(push_constant) uniform Push { uint root; };
layout(binding = kSlotShadowAtlas, rg32ui) uniform restrict uimage2D atlas;
READS(kSlotShadowJobs, ShadowJob jobs[]);
READS(kSlotShadowWork, ShadowWork work);
WRITES(kSlotShadowPages, Page pages[]);

#include "render/shadows/rasterise.glsl"

// A simplified caster may stray by this many texels, which the bias covers.
const float kToleratedError = 0.12;

struct QueuedCaster {
  uint instance;
  uint firstCluster, clusterCount;
};

// A step of the walk adds up to 256, and halving the largest mesh up to 8 more for each of 20 halvings.
shared QueuedCaster casterQueue[256 + 8 + 160];
shared QueuedCluster clusterQueue[256 + kClustersPerBatch];
shared uint casterCount, clusterCount;
shared bool metMover;

PageView view;

bool touches(vec3 center, vec3 halfSize) { return seesWorldBox(view, center, halfSize); }

void queueCaster(uint instance, bool statics, bool movers) {
  uint flags = instances[instance].flags;
  bool mover = (flags & kInstanceMover) != 0;
  vec3 center = instances[instance].center, halfSize = instances[instance].halfSize;
  if ((flags & kInstanceCaster) == 0 || !(mover ? movers : statics) || !touches(center, halfSize)) return;
  if (mover) metMover = true;

  mat3 axes = transpose(mat3(rowsRelativeTo(instances[instance].rows, view.origin)));
  float scale = sqrt(largest(vec3(dot(axes[0], axes[0]), dot(axes[1], axes[1]), dot(axes[2], axes[2]))));
  float texel = view.texelSize * (view.sun ? 1.0 : largest(max(abs(center - view.origin) - halfSize, 0.0)));
  uint mesh = instances[instance].mesh, level = 0;
  while (level + 1 < kMostCasterLevels && meshes[mesh].levels[level + 1].error * scale < kToleratedError * texel) ++level;
  casterQueue[atomicAdd(casterCount, 1)] =
      QueuedCaster(instance, meshes[mesh].levels[level].firstCluster, meshes[mesh].levels[level].clusterCount);
}

// Each team of 32 tests that many clusters of one caster, and queues the rest of a large one again in two halves.
void queueClusters(uint queued) {
  uint team = gl_LocalInvocationIndex / 32, lane = gl_LocalInvocationIndex % 32;
  QueuedCaster caster = team < queued ? casterQueue[queued - 1 - team] : QueuedCaster(0, 0, 0);
  barrier();
  if (gl_LocalInvocationIndex == 0) casterCount = queued - min(queued, 8);
  barrier();
  if (lane < caster.clusterCount) {
    GpuCluster cluster = clusters[caster.firstCluster + lane];
    mat3x4 rows = rowsRelativeTo(instances[caster.instance].rows, view.origin);
    vec3 halfSize = cluster.halfSize * mat3(abs(rows[0].xyz), abs(rows[1].xyz), abs(rows[2].xyz));
    if (sees(view, vec4(cluster.center, 1) * rows, halfSize)) {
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

// Leaves fewer than a batch in the queue, unless it is the last call.
void drawQueuedClusters(bool last, inout mat4 nearness) {
  uint team = gl_LocalInvocationIndex / 32, queued = clusterCount;
  for (; queued >= (last ? 1 : kClustersPerBatch); queued -= min(queued, kClustersPerBatch)) {
    drawClusters(view, team < queued ? clusterQueue[queued - 1 - team] : QueuedCluster(0, 0, 0), nearness);
  }
  barrier();
  if (gl_LocalInvocationIndex == 0) clusterCount = queued;
}

void drawCasters(bool statics, bool movers, inout mat4 nearness) {
  beginWalk(root);
  for (bool walking = true; walking;) {
    uint instance;
    walking = stepWalk(instance);
    if (instance != kNone) queueCaster(instance, statics, movers);
    barrier();
    uint queued = casterCount;
    for (bool due = queued >= 8 || !walking; due;) {
      queueClusters(queued);
      queued = casterCount;
      due = queued >= (walking ? 8 : 1);
      drawQueuedClusters(!walking && !due, nearness);
    }
  }
}

mat4 loadBlock(ivec2 texel) {
  mat4 nearness;
  [[unroll]] for (int i = 0; i < 4; ++i) {
    uvec2 rows = imageLoad(atlas, texel / 2 + ivec2(i % 2, i / 2)).xy;
    [[unroll]] for (int k = 0; k < 4; ++k) {
      nearness[i / 2 * 2 + k / 2][i % 2 * 2 + k % 2] = unpackNearness(rows[k / 2] >> 16 * (k % 2) & 0xFFFFu, view.sun);
    }
  }
  return nearness;
}

void storeBlock(ivec2 texel, mat4 nearness) {
  [[unroll]] for (int i = 0; i < 4; ++i) {
    uvec4 rows = uvec4(0);
    [[unroll]] for (int k = 0; k < 4; ++k) {
      rows[k / 2] |= packNearness(nearness[i / 2 * 2 + k / 2][i % 2 * 2 + k % 2], view.sun) << 16 * (k % 2);
    }
    imageStore(atlas, texel / 2 + ivec2(i % 2, i / 2), rows);
  }
}

void main() {
  uint number = gl_WorkGroupID.y * kJobColumns + gl_WorkGroupID.x;
  if (number >= work.jobCount) return;
  ShadowJob job = jobs[number];
  view = viewOf(lights[pages[job.page].light - 1], pages[job.page].address, job.face);
  if (!kHasSuns) view.sun = false;
  if (gl_LocalInvocationIndex == 0) {
    casterCount = clusterCount = 0;
    metMover = false;
  }
  ivec2 texel = ivec2(compactOrder(gl_LocalInvocationIndex) * 4);
  bool inPage = all(lessThan(texel, ivec2(view.size)));
  texel += packedFaceCorner(job.face);

  mat4 nearness = mat4(0);
  bool cached = job.staticSource != kStaticDrawn, backed = job.backing != kNone;
  if (cached && inPage) nearness = loadBlock(pageCorner(job.staticSource == kStaticInPage ? job.page : job.backing) + texel);
  // Static casters get a round of their own only if their depth is to be set aside.
  for (uint round = backed && !cached ? 0 : 1; round < 2; ++round) {
    if (round == 1 && backed && inPage && job.staticSource != kStaticInBacking) {
      storeBlock(pageCorner(job.backing) + texel, nearness);
    }
    drawCasters(round == 0 || !(backed || cached), round == 1, nearness);
  }
  if (inPage) storeBlock(pageCorner(job.page) + texel, nearness);
  if (gl_LocalInvocationIndex == 0 && metMover) atomicOr(pages[job.page].state, kPageHasMovers);
}

// Draws eight clusters into a page. Each thread sets up one triangle, and then fills its own 4 x 4 texels from the
// triangles that touch them, so depth stays in registers and needs no atomics.
//
// Edges are homogeneous (Olano and Greer, "Triangle Scan Conversion using 2D Homogeneous Coordinates"), so a triangle
// that passes behind the light needs no clipping.
#include "render/shadows/alpha_map.glsl"

#ifdef EFFECT
#include "render/effects/host.glsl"
#else
#define EFFECT_REACH 0.0
#endif

const uint kClusterTriangles = 32;
const uint kClustersPerBatch = 8;
const int kBlocks = kPageTexels / 4;  // Along a side.
// Triangles grow by this much, in texels, which closes the cracks between modules that only abut.
const float kOverlap = 1.0 / 256.0;

struct QueuedCluster {
  uint instance;
  uint firstIndex;
  uint triangleCount;
};

// Each of these is a * x + b * y + c, for x and y in texels. The w of the three edges make up the nearness.
shared vec4 triangleEdges[3][256];
shared float triangleNearest[256];
// For each column of blocks and then each row, a bit for each triangle whose bounds reach it.
shared uint blockBits[2 * kBlocks][kClustersPerBatch];
shared uvec2 batchClusters[kClustersPerBatch];  // An instance, if it is masked, and a first index.

vec3 edgeThrough(vec3 a, vec3 b) {
  // Exactly the negative of the neighbour's, so that no texel falls between two triangles.
  precise vec3 edge = a.yzx * b.zxy - a.zxy * b.yzx;
  return edge;
}

void setUpTriangle(PageView view, QueuedCluster cluster, uint triangle, uint slot) {
  GpuInstance instance = instanceAt(cluster.instance);
  uint flags = instance.flags;
  mat3x4 rows = rowsRelativeTo(instance.rows, view.origin);
  precise vec4 v[3];
#ifdef EFFECT
  beginEffect(cluster.instance, false);
#endif
  [[unroll]] for (uint i = 0; i < 3; ++i) {
    uint index = indexAt(cluster.firstIndex + 3 * triangle + i);
    GpuVertex vertex = vertexAt(instance.firstVertex + index);
    precise vec3 position = vec4(vertex.position, 1) * rows;
#ifdef EFFECT
    position += effectOffset(instance, index, vertex);
#endif
    v[i] = vec4(position, 1) * view.projection;
  }

  // From differences, which keeps the plane of a small and distant triangle.
  vec3 normal = view.sun ? cross(v[1].xyw - v[0].xyw, v[2].xyw - v[0].xyw) : cross(v[1].xyz - v[0].xyz, v[2].xyz - v[0].xyz);
  float turn = view.sun ? normal.z : dot(normal, v[0].xyz);
  bool backFacing = (turn > 0.0) != ((flags & kInstanceMirrored) != 0);
  bool outside = view.sun || any(greaterThan(abs(instance.center - view.origin), instance.halfSize * 1.001));
  if (turn == 0.0 || (backFacing && outside && (flags & kInstanceSolid) != 0)) return;
  vec3 plane = view.sun ? vec3(-normal.xy, dot(normal, v[0].xyw)) / turn : normal * (v[0].w / turn);

  vec3 w = vec3(v[0].z, v[1].z, v[2].z), x = vec3(v[0].x, v[1].x, v[2].x), y = vec3(v[0].y, v[1].y, v[2].y);
  if (min(min(largest(x), largest(view.size * w - x)), min(largest(y), largest(view.size * w - y))) < 0.0) return;
  bool inFront = smallest(w) > 0.0;
  vec2 low = inFront ? vec2(smallest(x / w), smallest(y / w)) : vec2(0);
  vec2 high = inFront ? vec2(largest(x / w), largest(y / w)) : vec2(view.size);
  vec2 firstTexel = max(ceil(low - 0.5 - kOverlap), 0.0), lastTexel = min(floor(high - 0.5 + kOverlap), view.size - 1.0);
  bool empty = !all(lessThanEqual(firstTexel, lastTexel));

  [[unroll]] for (uint i = 0; i < 3; ++i) {
    vec3 edge = edgeThrough(v[(i + 1) % 3].xyz, v[(i + 2) % 3].xyz) * sign(turn);
    edge.z += kOverlap * (abs(edge.x) + abs(edge.y));
    empty = empty || dot(max(edge.xy * (firstTexel + 0.5), edge.xy * (lastTexel + 0.5)), vec2(1)) + edge.z < 0.0;
    triangleEdges[i][slot] = vec4(edge, plane[i]);
  }
  if (empty) return;
  // The plane of a sliver is not to be trusted beyond its corners.
  triangleNearest[slot] = inFront ? largest(vec3(v[0].w, v[1].w, v[2].w) / w) : kHuge;

  ivec2 first = ivec2(firstTexel) / 4, last = ivec2(lastTexel) / 4;
  for (int line = first.x; line <= kBlocks + last.y; line = line == last.x ? kBlocks + first.y : line + 1) {
    atomicOr(blockBits[line][slot / 32], 1u << slot % 32);
  }
}

#ifdef EFFECT_CHANGES
// `alpha` is the material's at that point, and the effect may change it.
bool effectDiscards(PageView view, uint index, uint firstIndex, vec3 weights, inout float alpha) {
  GpuInstance instance = instanceAt(index);
  vec3 local = vec3(0), normal = vec3(0), offset = vec3(0);
  vec2 uv = vec2(0);
  beginEffect(index, false);
  [[unroll]] for (uint i = 0; i < 3; ++i) {
    uint corner = indexAt(firstIndex + i);
    GpuVertex vertex = vertexAt(instance.firstVertex + corner);
    local += weights[i] * vertex.position;
    normal += weights[i] * normalize(unpackDirection32(vertex.normal));
    offset += weights[i] * effectOffset(instance, corner, vertex);
    uv += weights[i] * attributesOf(instance.firstAttributes, corner).uv0;
  }
  mat3x4 rows = rowsRelativeTo(instance.rows, view.origin);
  vec3 position = vec4(local, 1) * rows + offset, towardsLight = safeNormalize(view.sun ? view.projection[3].xyz : -position);
  Surface surface = plainSurface(instance.material, position + view.origin, local, towardsLight, uv, worldNormal(rows, normal));
  surface.alpha = alpha;
  effect_changeSurface(surface);
  alpha = surface.alpha;
  return surface.discarded;
}
#endif

// A bit for each texel of a block that the triangle's mask cuts out.
uint holesIn(PageView view, uint slot, mat3 edges, vec2 corner) {
  uvec2 cluster = batchClusters[slot / 32];
  if (cluster.x == kNone) return 0;
  uint material = instances[cluster.x].material;
  mat3 corners;  // Texture coordinates and vertex alpha.
  [[unroll]] for (uint i = 0; i < 3; ++i) {
    GpuAttributes more = attributesOf(instances[cluster.x].firstAttributes, indices[cluster.y + 3 * (slot % 32) + i]);
    corners[i] = vec3(textureCoordinates(material, kTextureBaseColor, vec4(more.uv0, more.uv1)), colorOf(more).a);
  }
  uint holes = 0;
  AlphaLevel level;
  bool levelKnown = false;
  for (uint i = 0; i < 16; ++i) {
    vec3 point = vec3(corner + vec2(i % 4, i / 4), 1), weights = point * edges;
    if (smallest(weights) < 0.0) continue;
    vec3 here = corners * weights / dot(weights, vec3(1));
    if (!levelKnown) {
      vec3 right = (point + vec3(1, 0, 0)) * edges, below = (point + vec3(0, 1, 0)) * edges;
      vec3 across = corners * right / dot(right, vec3(1)), down = corners * below / dot(below, vec3(1));
      level = alphaLevelOf(material, min(max(abs(across - here), abs(down - here)).xy, 1.0));
      levelKnown = true;
    }
    float alpha = alphaAt(level, here.xy) * here.z * materials[material].baseColor.a;
#ifdef EFFECT_CHANGES
    if (effectDiscards(view, cluster.x, cluster.y + 3 * (slot % 32), weights / dot(weights, vec3(1)), alpha)) holes |= 1u << i;
    if ((materials[material].flags & kMaterialMasked) == 0) continue;
#endif
    if (alpha < materials[material].alphaCutoff) holes |= 1u << i;
  }
  return holes;
}

// `nearness[row]` holds the block's texels.
void fillBlock(PageView view, uvec2 block, inout mat4 nearness) {
  vec2 corner = vec2(block * 4) + 0.5;
  vec4 x = corner.x + vec4(0, 1, 2, 3);
  uint words = 0;
  [[unroll]] for (uint word = 0; word < kClustersPerBatch; ++word) {
    if ((blockBits[block.x][word] & blockBits[kBlocks + block.y][word]) != 0) words |= 1u << word;
  }
  // One loop over all words, so that threads wait for the busiest block only once.
  if (words == 0) return;
  uint bits = 0, word = 0;
  do {
    if (bits == 0) {
      word = findLSB(words);
      words &= words - 1;
      bits = blockBits[block.x][word] & blockBits[kBlocks + block.y][word];
    }
    uint slot = 32 * word + findLSB(bits);
    vec4 a = triangleEdges[0][slot], b = triangleEdges[1][slot], c = triangleEdges[2][slot];
    float nearest = triangleNearest[slot];
    uint holes = kHasMaskedCasters ? holesIn(view, slot, mat3(a.xyz, b.xyz, c.xyz), corner) : 0;
    [[unroll]] for (int row = 0; row < 4; ++row) {
      float y = corner.y + row;
      vec4 inside = min(min(a.x * x + (a.y * y + a.z), b.x * x + (b.y * y + b.z)), c.x * x + (c.y * y + c.z));
      if (kHasMaskedCasters) inside = mix(inside, vec4(-1), notEqual(holes >> 4 * row & uvec4(1, 2, 4, 8), uvec4(0)));
      vec4 here = min(a.w * x + (b.w * y + c.w), nearest);
      nearness[row] = max(nearness[row], mix(vec4(0), here, greaterThanEqual(inside, vec4(0))));
    }
    bits &= bits - 1;
  } while ((bits | words) != 0);
}

// Every thread calls it with the cluster of its team of 32, which may have no triangles.
void drawClusters(PageView view, QueuedCluster cluster, inout mat4 nearness) {
  uint thread = gl_LocalInvocationIndex;
  blockBits[thread / kClustersPerBatch][thread % kClustersPerBatch] = 0;
  barrier();
  if (thread % kClusterTriangles < cluster.triangleCount) {
    setUpTriangle(view, cluster, thread % kClusterTriangles, thread);
    if (kHasMaskedCasters && thread % kClusterTriangles == 0) {
      bool masked = (instances[cluster.instance].flags & kInstanceMasked) != 0;
#ifdef EFFECT_DISCARDS
      masked = true;
#endif
      batchClusters[thread / kClusterTriangles] = uvec2(masked ? cluster.instance : kNone, cluster.firstIndex);
    }
  }
  barrier();
  fillBlock(view, compactOrder(thread), nearness);
  barrier();
}

// Sets up a caster's triangle for one page. All of it is `precise`, since a cached page must equal one that another
// variant of the shader draws.
//
// Edges are homogeneous (Olano and Greer, "Triangle Scan Conversion using 2D Homogeneous Coordinates"), so a triangle
// that passes behind the light needs no clipping.
#ifdef EFFECT
#include "render/material/effect_host.glsl"
#else
#include "render/gpu_scene/scene.glsl"
#define EFFECT_REACH 0.0
#endif

// Triangles grow by this much, in texels, which closes the cracks between modules that only abut.
const float kOverlap = 1.0 / 256.0;

struct PageTriangle {
  mat3x4 edges;   // Each is a * x + b * y + c, for x and y in texels. Their w likewise make up the reversed depth.
  float nearest;  // Clamps the depth, since a sliver's plane is inaccurate beyond its corners.
};

// For four texels of a row: their reversed depth, or 0 outside the triangle.
vec4 depthAlong(PageTriangle triangle, vec4 x, float y) {
  vec4 a = triangle.edges[0], b = triangle.edges[1], c = triangle.edges[2];
  precise vec4 start = fma(vec4(a.y, b.y, c.y, b.w), vec4(y), vec4(a.z, b.z, c.z, c.w));
  precise vec4 inside = min(min(fma(a.xxxx, x, start.xxxx), fma(b.xxxx, x, start.yyyy)), fma(c.xxxx, x, start.zzzz));
  precise vec4 here = min(fma(a.wwww, x, start.wwww), triangle.nearest);
  return mix(vec4(0), here, greaterThanEqual(inside, vec4(0)));
}

// Whether back faces can be culled: the mesh is closed, and the light is outside it.
bool hidesBackFaces(PageView view, GpuInstance instance) {
  bool outside = view.sun || any(greaterThan(abs(instance.center - view.origin), instance.halfSize * 1.001));
  return outside && (instance.flags & kInstanceSolid) != 0;
}

// Returns whether it may cover a texel, which would be from `first` to `last`.
bool setUpTriangle(PageView view, uint caster, uint firstIndex, inout PageTriangle result, inout ivec2 first, inout ivec2 last) {
  GpuInstance instance = instanceAt(caster);
  mat3x4 rows = rowsRelativeTo(instance.rows, view.origin);
  precise vec4 v[3];
#ifdef EFFECT
  beginEffect(caster, false);
#endif
  [[unroll]] for (uint i = 0; i < 3; ++i) {
    uint index = indexAt(firstIndex + i);
    GpuVertex vertex = vertexAt(instance.firstVertex + index);
    precise vec3 position = vec4(vertex.position, 1) * rows;
#ifdef EFFECT
    position += effectOffset(instance, index, vertex);
#endif
    v[i] = vec4(position, 1) * view.projection;
  }

  // From differences, which keeps the plane of a small and distant triangle.
  vec3 normal = view.sun ? exactCross(v[1].xyw - v[0].xyw, v[2].xyw - v[0].xyw)
                         : exactCross(v[1].xyz - v[0].xyz, v[2].xyz - v[0].xyz);
  precise float turn = view.sun ? normal.z : dot(normal, v[0].xyz);
  bool backFacing = (turn > 0.0) != ((instance.flags & kInstanceMirrored) != 0);
  if (turn == 0.0 || (backFacing && hidesBackFaces(view, instance))) return false;
  precise vec3 plane = view.sun ? vec3(-normal.xy, dot(normal, v[0].xyw)) / turn : normal * (v[0].w / turn);

  vec3 w = vec3(v[0].z, v[1].z, v[2].z), x = vec3(v[0].x, v[1].x, v[2].x), y = vec3(v[0].y, v[1].y, v[2].y);
  if (min(min(largest(x), largest(view.size * w - x)), min(largest(y), largest(view.size * w - y))) < 0.0) return false;
  bool inFront = smallest(w) > 0.0;
  precise vec2 low = inFront ? vec2(smallest(x / w), smallest(y / w)) : vec2(0);
  precise vec2 high = inFront ? vec2(largest(x / w), largest(y / w)) : vec2(view.size);
  precise vec2 firstTexel = max(ceil(low - (0.5 + kOverlap)), 0.0);
  precise vec2 lastTexel = min(floor(high - (0.5 - kOverlap)), view.size - 1.0);
  bool empty = !all(lessThanEqual(firstTexel, lastTexel));

  [[unroll]] for (uint i = 0; i < 3; ++i) {
    precise vec3 edge = exactCross(v[(i + 1) % 3].xyz, v[(i + 2) % 3].xyz) * sign(turn);
    edge.z += kOverlap * (abs(edge.x) + abs(edge.y));
    precise vec2 innermost = mix(firstTexel, lastTexel, greaterThan(edge.xy, vec2(0))) + 0.5;
    precise float deepest = fma(edge.x, innermost.x, fma(edge.y, innermost.y, edge.z));
    empty = empty || deepest < 0.0;
    result.edges[i] = vec4(edge, plane[i]);
  }
  precise float nearest = inFront ? largest(vec3(v[0].w, v[1].w, v[2].w) / w) : kHuge;
  result.nearest = nearest;
  first = ivec2(firstTexel);
  last = ivec2(lastTexel);
  return !empty;
}

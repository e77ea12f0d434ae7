// Sets up a triangle for drawing, with no clipping and no cracks.
//
// Corners on or near the picture are snapped to 1/256 of a pixel, as in hardware. Those far off it or behind the eye
// stay homogeneous (Olano and Greer, "Triangle Scan Conversion using 2D Homogeneous Coordinates"). Each edge is
// measured from a point of its own, which keeps small triangles exact anywhere in the picture, and depends on its two
// corners alone, so that its other triangle has exactly the negative.
#include "render/geometry/depth_ties.glsl"
#include "render/geometry/visible_triangle.glsl"

const float kGuardBand = 16384.0;  // Pixels. Within it, snapped corners subtract exactly.
const float kHair = 1.0 / 65536.0;  // Pixels are sampled this far off their centres: top and left edges win ties.

struct ScreenTriangle {
  vec4 edges[3];      // A normal that points inward, and a point of the edge.
  ivec2 first, last;  // The pixels that it may cover.
  vec3 plane;         // Depth, for x and y in pixels from `first`.
  vec2 depthRange;    // Clamps the depth, since a sliver's plane is inaccurate beyond its corners.
  mat3 corners;       // Relative.
};

// A pixel is inside an edge where the first of these is at least the second.
float edgeTermX(vec4 edge, float x) {
  precise float term = edge.x * (x - edge.z + kHair);
  return term;
}
float edgeTermY(vec4 edge, float y) {
  precise float term = edge.y * (edge.w - y - kHair / 4.0);
  return term;
}

// Depth's bits at a pixel, or 0 beyond the near and far planes.
uint depthBits(vec3 plane, vec2 range, vec2 offset) {
  float depth = clamp(plane.x * offset.x + (plane.y * offset.y + plane.z), range.x, range.y);
  return depth > 0.0 && depth <= 1.0 ? floatBitsToUint(depth) : 0;
}

struct ScreenCorner {
  vec3 exact;  // Homogeneous, in pixels.
  vec2 snapped;
  bool near;  // Ahead of the eye and within the guard band. Behind the eye, `snapped` means nothing.
};

ScreenCorner screenCorner(vec4 clip) {
  precise vec2 scaled = (clip.xy + clip.w) * (0.5 * vec2(frame.size));
  precise float reach = max(abs(scaled.x), abs(scaled.y));
  precise vec2 snapped = roundEven(scaled / clip.w * 256.0) / 256.0;
  precise vec3 exact = vec3(scaled, clip.w) / max(max(reach, abs(clip.w)), 1e-30);
  return ScreenCorner(exact, snapped, reach < kGuardBand * clip.w);
}

vec4 edgeThrough(ScreenCorner a, ScreenCorner b) {
  if (a.near && b.near) {
    precise vec2 along = b.snapped - a.snapped;
    return vec4(-along.y, along.x, along.y > 0.0 || (along.y == 0.0 && along.x > 0.0) ? a.snapped : b.snapped);
  }
  // Snapping a corner on the horizon would swing the edge's near end by many pixels, so it only shifts the edge.
  vec3 line = exactCross(a.exact, b.exact);
  if (a.near || b.near) return vec4(line.xy, a.near ? a.snapped : b.snapped);
  precise float squared = line.x * line.x + line.y * line.y;
  precise vec2 nearest = line.xy * (-line.z / squared);
  // An edge in the plane of the eye has the whole picture on one side.
  return squared > 1e-30 ? vec4(line.xy, nearest) : vec4(line.z * 1e-10, 0, -1e10, 0);
}

// From the true corners, so that what is rebuilt from depth lies in the triangle's plane.
vec3 depthPlane(vec3 corner, vec3 normal, vec2 pixelCenter) {
  vec3 along = vec3(dot(normal, frame.sidePerX), dot(normal, frame.sidePerY), dot(normal, sideOf(pixelCenter)));
  float height = dot(normal, corner), ahead = dot(normal, frame.forward);
  vec3 linear = frame.orthographic != 0.0 ? (vec3(0, 0, height) - along) / ahead : (along + vec3(0, 0, ahead)) / height;
  return linear * frame.depthScale + vec3(0, 0, frame.depthOffset);
}

// Returns whether it may cover a pixel from `windowFirst` to `windowLast`.
bool setUpTriangle(VisibleTriangle triangle, ivec2 windowFirst, ivec2 windowLast, out ScreenTriangle result) {
  GpuInstance instance = instanceAt(triangle.instance);
  mat3 corners = result.corners = drawnCorners(triangle, instance);
  precise mat3x4 clip;
  ScreenCorner screen[3];
  [[unroll]] for (uint i = 0; i < 3; ++i) {
    clip[i] = clipPosition(corners[i]);
    screen[i] = screenCorner(clip[i]);
  }
  mat4x3 axes = transpose(clip);
  vec3 x = axes[0], y = axes[1], z = axes[2], w = axes[3];
  float inView = min(min(largest(w + x), largest(w - x)), min(largest(w + y), largest(w - y)));
  if (!(min(inView, min(largest(z), largest(w - z))) >= 0.0)) return false;

  [[unroll]] for (uint i = 0; i < 3; ++i) result.edges[i] = edgeThrough(screen[(i + 1) % 3], screen[(i + 2) % 3]);
  bool snapped = screen[0].near && screen[1].near && screen[2].near;
  vec3 normal = cross(corners[1] - corners[0], corners[2] - corners[0]);
  precise vec2 apex = result.edges[0].xy * (screen[0].snapped - result.edges[0].zw);
  precise float turn = snapped ? apex.x + apex.y : dot(normal, frame.orthographic != 0.0 ? frame.forward : corners[0]);
  bool front = (turn < 0.0) != ((instance.flags & kInstanceMirrored) != 0);
  if (turn == 0.0 || !(front || (triangle.kind & kKindDoubleSided) != 0)) return false;

  bool inFront = smallest(w) > 0.0;
  vec2 low = min(min(screen[0].snapped, screen[1].snapped), screen[2].snapped);
  vec2 high = max(max(screen[0].snapped, screen[1].snapped), screen[2].snapped);
  vec2 first = inFront ? max(ceil(low - 0.5), windowFirst) : vec2(windowFirst);
  vec2 last = inFront ? min(floor(high - 0.5), windowLast) : vec2(windowLast);
  bool covers = all(lessThanEqual(first, last));
  [[unroll]] for (uint i = 0; i < 3; ++i) {
    vec4 edge = result.edges[i] = result.edges[i] * vec4(sign(turn), sign(turn), 1, 1);
    vec2 innermost = mix(first, last, greaterThan(edge.xy, vec2(0))) + 0.5;
    covers = covers && edgeTermX(edge, innermost.x) >= edgeTermY(edge, innermost.y);
  }
  if (!covers) return false;

  float tie = tieBreaker(triangle.instance);
  result.first = ivec2(first);
  result.last = ivec2(last);
  result.plane = depthPlane(corners[0], normal, first + 0.5) * tie;
  result.depthRange = inFront ? vec2(smallest(z / w), largest(z / w)) * tie : vec2(-1, 2);
  return true;
}

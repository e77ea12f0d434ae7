// Draws anti-aliased lines from a compute shader. Each pixel keeps the line that covers most of it, so the order of
// the threads does not matter and joints are not blended twice. A team of threads shares a line.
#include "render/passes/debug/debug_types.h"
#include "render/common/clip_position.glsl"
#include "render/passes/gbuffer/gbuffer.glsl"

WRITES(kBindingLineCanvas, uint canvas[]);

struct Pen {
  uint color;
  float width;  // Pixels.
  bool onTop;
  uint thread, threads;
};

// A line that lies on a surface is not hidden by it, though the pixel's centre is `offset` pixels to its side.
bool isHidden(ivec2 pixel, float depth, float offset) {
  pixel = drawnPixel(pixel);
  float scene = depthAt(pixel);
  depth += frame.orthographic != 0.0 ? 1e-6 : 1e-4 * (depth - frame.depthOffset);
  if (depth >= scene) return false;
  // The lesser slope of each pair, since the other may cross a silhouette.
  vec2 before = vec2(depthAt(pixel - ivec2(1, 0)), depthAt(pixel - ivec2(0, 1)));
  vec2 after = vec2(depthAt(pixel + ivec2(1, 0)), depthAt(pixel + ivec2(0, 1)));
  return depth + length(min(abs(before - scene), abs(after - scene))) * (offset + 1.0) < scene;
}

// The ends are pixels and depths.
void drawScreenLine(vec3 from, vec3 to, Pen pen) {
  // Walks along x, after swapping the axes of a steep line.
  bool steep = abs(to.y - from.y) > abs(to.x - from.x);
  from = steep ? from.yxz : from;
  vec3 span = (steep ? to.yxz : to) - from;
  ivec2 last = ivec2(steep ? frame.pictureSize.yx : frame.pictureSize) - 1;
  float reach = 0.5 * max(pen.width, 1.0) + 0.5, slope = span.x == 0.0 ? 0.0 : span.y / span.x;
  float rise = reach * sqrt(1.0 + slope * slope), inverseSquare = 1.0 / max(dot(span.xy, span.xy), 1e-12);
  float alpha = float(pen.color >> 24) * min(pen.width, 1.0);

  int lastX = min(int(from.x + max(span.x, 0.0) + reach), last.x);
  for (int x = max(int(from.x + min(span.x, 0.0) - reach), 0) + int(pen.thread); x <= lastX; x += int(pen.threads)) {
    float middle = from.y + (x + 0.5 - from.x) * slope - 0.5;
    int lastY = min(int(floor(middle + rise)), last.y);
    for (int y = max(int(ceil(middle - rise)), 0); y <= lastY; ++y) {
      vec2 point = vec2(x, y) + 0.5 - from.xy;
      float along = saturate(dot(point, span.xy) * inverseSquare), offset = distance(point, along * span.xy);
      uint strength = uint(saturate(reach - offset) * alpha + 0.5);
      ivec2 pixel = steep ? ivec2(y, x) : ivec2(x, y);
      if (strength == 0 || (!pen.onTop && isHidden(pixel, from.z + along * span.z, offset))) continue;
      atomicMax(canvas[2 * (pixel.y * frame.pictureSize.x + pixel.x) + uint(pen.onTop)], (strength << 24) | (pen.color & 0xFFFFFFu));
    }
  }
}

// Keeps the part on the inner side of a plane of clip space.
bool clipLine(inout vec4 from, inout vec4 to, vec4 plane) {
  float a = dot(from, plane), b = dot(to, plane);
  // From the end that stays, which keeps its precision however far the other is.
  if (a < 0.0 && b >= 0.0) from = to + (from - to) * (b / (b - a));
  if (b < 0.0 && a >= 0.0) to = from + (to - from) * (a / (a - b));
  return a >= 0.0 || b >= 0.0;
}

// Without jitter: lines are drawn after anti-aliasing.
vec3 onScreen(vec4 clip) { return vec3((clip.xy / clip.w * 0.5 + 0.5 - frame.jitter / vec2(frame.size)) * vec2(frame.pictureSize), clip.z / clip.w); }

// The ends are relative.
void drawLine(vec3 start, vec3 end, Pen pen) {
  vec4 from = clipPosition(start), to = clipPosition(end);
  vec2 edge = 1.0 + (pen.width + 4.0) / vec2(frame.size);
  bool left = clipLine(from, to, vec4(0, 0, -1, 1)) && clipLine(from, to, vec4(0, 0, 1, 0)) &&
              clipLine(from, to, vec4(1, 0, 0, edge.x)) && clipLine(from, to, vec4(-1, 0, 0, edge.x)) &&
              clipLine(from, to, vec4(0, 1, 0, edge.y)) && clipLine(from, to, vec4(0, -1, 0, edge.y));
  vec3 a = onScreen(from), b = onScreen(to);
  // Clipping an astronomically long line can leave ends far off the screen.
  if (left && all(lessThan(abs(vec4(a.xy, b.xy)), vec4(1e6)))) drawScreenLine(a, b, pen);
}

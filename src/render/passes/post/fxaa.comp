#version 460
// Follows each edge to the ends of its stair step, and blends across it by the coverage that this implies: the method
// of Lottes, "FXAA". Radiance in, radiance out.
#include "render/common/frame.glsl"
#include "render/passes/post/exposed.glsl"

layout(local_size_x = kTileSize, local_size_y = kTileSize) in;
layout(binding = kBindingSource) uniform usampler2D radianceImage;
layout(binding = kBindingTarget, rg32ui) uniform writeonly uimage2D smoothImage;

const float kMinContrast = 0.03, kMinRelativeContrast = 0.1;
const int kSearchSteps = 10;

vec4 lightAt(ivec2 pixel) {
  return exposed(fetchRadiance(radianceImage, clamp(pixel, ivec2(0), ivec2(frame.size) - 1)));
}

// Roughly as displayed. Blue counts for more than its luminance, so that edges of hue are found too.
float lumaAt(ivec2 pixel) {
  float light = dot(lightAt(pixel).rgb, vec3(0.3, 0.55, 0.15));
  return sqrt(light / (light + 0.7));
}

// How far the edge runs on, in pixels, and by how much the luma astride it differs there.
vec2 edgeEnd(ivec2 pixel, ivec2 along, ivec2 across, float edgeLuma, float tolerance) {
  int reach = 0, stride = 1;
  float change = 0.0;
  for (int i = 0; i < kSearchSteps && abs(change) < tolerance; ++i) {
    stride = max(i - 3, 1);
    reach += stride;
    change = 0.5 * (lumaAt(pixel + along * reach) + lumaAt(pixel + along * reach + across)) - edgeLuma;
  }
  return vec2(reach - 0.5 * stride, abs(change) < tolerance ? 0.0 : change);
}

vec4 smoothed(ivec2 pixel, float middle, vec4 sides) {
  vec4 corners = vec4(lumaAt(pixel + ivec2(-1, -1)), lumaAt(pixel + ivec2(1, -1)), lumaAt(pixel + ivec2(-1, 1)),
                      lumaAt(pixel + 1));
  const vec3 kWeights = vec3(1, 2, 1);
  float bendInX = dot(
      abs(vec3(corners.x + corners.y, sides.x + sides.y, corners.z + corners.w) - 2.0 * vec3(sides.z, middle, sides.w)),
      kWeights);
  float bendInY = dot(
      abs(vec3(corners.x + corners.z, sides.z + sides.w, corners.y + corners.w) - 2.0 * vec3(sides.x, middle, sides.y)),
      kWeights);
  // Exact ties are common, and rounding must not decide them.
  bool level = 1.01 * bendInY >= bendInX;
  vec2 pair = level ? sides.zw : sides.xy;
  bool before = abs(pair.x - middle) > 1.01 * abs(pair.y - middle);
  float other = before ? pair.x : pair.y;
  ivec2 along = level ? ivec2(1, 0) : ivec2(0, 1), across = before ? -along.yx : along.yx;

  float edgeLuma = 0.5 * (middle + other), tolerance = 0.25 * abs(other - middle);
  vec2 back = edgeEnd(pixel, -along, across, edgeLuma, tolerance),
       ahead = edgeEnd(pixel, along, across, edgeLuma, tolerance);
  vec2 nearer = back.x < ahead.x ? back : ahead;
  // The true edge cuts this pixel only if the other side takes over at the nearer end.
  float coverage = nearer.y * (other - middle) > 0.0 ? 0.5 - nearer.x / (back.x + ahead.x) : 0.0;
  // Steps of one pixel, and specks, have no length to go by.
  float speck = saturate(abs(0.25 * dot(sides, vec4(1)) - middle) / max(abs(other - middle), 1e-6) * 4.0 - 1.0);
  return blendForDisplay(lightAt(pixel), lightAt(pixel + across), max(coverage, 0.15 * speck));
}

void main() {
  ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
  if (any(greaterThanEqual(pixel, ivec2(frame.size)))) return;
  float middle = lumaAt(pixel);
  vec4 sides = vec4(lumaAt(pixel - ivec2(1, 0)), lumaAt(pixel + ivec2(1, 0)), lumaAt(pixel - ivec2(0, 1)),
                    lumaAt(pixel + ivec2(0, 1)));
  float brightest = max(largest(sides.xyz), max(sides.w, middle)),
        darkest = min(smallest(sides.xyz), min(sides.w, middle));
  bool edge = brightest - darkest > max(kMinContrast, kMinRelativeContrast * brightest);
  storeRadiance(smoothImage, pixel, unexposed(edge ? smoothed(pixel, middle, sides) : lightAt(pixel)));
}

#version 460
// From radiance to 8-bit sRGB.
#include "render/passes/post/exposed.glsl"
#include "render/passes/post/tone_mappers.glsl"

layout(local_size_x = kTileSize, local_size_y = kTileSize) in;
layout(constant_id = 0) const bool kUngraded = false;  // A software driver pays for code that no pixel takes.
layout(binding = kBindingSource) uniform usampler2D radianceImage;
layout(binding = kBindingTarget, rgba8) uniform writeonly image2D picture;
layout(binding = kBindingBloom) uniform sampler2D bloomImage;
layout(binding = kBindingColorTable) uniform sampler3D colorTable;
layout(binding = kBindingCoverage) uniform usampler2D coverage;
layout(std140, binding = kBindingLook) uniform LookBlock { Look look; };

const float kBrightest = 60000.0;

// An unsharp mask that stays within the four neighbours' range, so that it does not ring.
vec3 sharpened(ivec2 pixel, ivec2 size, vec3 color) {
  vec3 sum = vec3(0), least = color, most = color;
  [[unroll]] for (int i = 0; i < 4; ++i) {
    ivec2 step = i < 2 ? ivec2(2 * i - 1, 0) : ivec2(0, 2 * i - 5);
    vec3 other = exposed(fetchRadiance(radianceImage, clamp(pixel + step, ivec2(0), size - 1))).rgb;
    sum += min(other, 4.0 * color);
    least = min(least, other);
    most = max(most, other);
  }
  return clamp(color + look.sharpness * (color - 0.25 * sum), mix(least, color, 0.3) * 0.9, most * 1.1);
}

// `point` runs from 0 to 1 over the picture.
vec3 throughLens(vec4 light, vec2 point) {
  vec3 color = min(light.rgb, kBrightest);
  if (look.bloom > 0.0) {
    color = color * (1.0 - look.bloom * (1.0 - light.a)) + look.bloom * textureLod(bloomImage, point, 0).rgb;
  }
  float outward = 2.0 * dot(point - 0.5, point - 0.5);
  return color * (1.0 - look.vignette * outward * outward * (3.0 - 2.0 * outward));
}

vec3 corrected(vec3 color) {
  color = max(mat3(look.colorMatrix) * color, 0.0);
  if (look.contrast == 1.0) return color;
  return min(kMiddleGrey * pow(max(color / kMiddleGrey, 1e-20), vec3(look.contrast)), kBrightest);
}

vec3 encodeSrgb(vec3 color) {
  return mix(color * 12.92, 1.055 * pow(color, vec3(1.0 / 2.4)) - 0.055, greaterThan(color, vec3(0.0031308)));
}

// Tetrahedral, as grading programs interpolate: greys depend on grey entries alone.
vec3 lookedUp(vec3 color) {
  vec3 place = clamp(color * look.tableScale + look.tableOffset, 0.0, 1.0) * (look.tableSize - 1);
  ivec3 first = min(ivec3(place), int(look.tableSize) - 2);
  vec3 part = place - first;
  float most = largest(part), least = smallest(part), middle = part.x + part.y + part.z - most - least;
  // Where parts tie, the corner that they make ambiguous has no weight.
  ivec3 second = first + ivec3(equal(part, vec3(most))), third = first + ivec3(notEqual(part, vec3(least)));
  return (1.0 - most) * texelFetch(colorTable, first, 0).rgb + (most - middle) * texelFetch(colorTable, second, 0).rgb +
         (middle - least) * texelFetch(colorTable, third, 0).rgb + least * texelFetch(colorTable, first + 1, 0).rgb;
}

vec3 graded(vec3 color) {
  if (look.shaped != 0) color = pow(max(mix(look.lift, look.gain, color), 1e-30), look.inverseGamma);
  return look.tableSize > 0 ? lookedUp(color) : color;
}

// Under half a step either way, so that a colour that 8 bits hold stays as it is.
float dither(ivec2 pixel) {
  return float((uint(pixel.x) * 3242174889u + uint(pixel.y) * 2447445414u) >> 8) / 16777216.0 - 0.5;
}

void main() {
  ivec2 pixel = ivec2(gl_GlobalInvocationID.xy), size = imageSize(picture);
  if (any(greaterThanEqual(pixel, size))) return;
  vec4 light = exposed(fetchRadiance(radianceImage, pixel));
  if (!kUngraded && look.sharpness > 0.0) light.rgb = sharpened(pixel, size, light.rgb);
  vec3 color = throughLens(light, (pixel + 0.5) / size);
  if (!kUngraded) color = corrected(color);
  color = mix(clamp(toneMapped(color, look.toneMapper), 0.0, 1.0), min(color, 1.0), light.a);
  // Alpha is raised to the brightest channel, so that a glow survives premultiplication.
  float alpha = look.transparent != 0 ? saturate(max(fetchRadiance(coverage, pixel).r, largest(color))) : 1.0;
  color = encodeSrgb(color / max(alpha, 1e-6));
  if (!kUngraded) color = graded(color);
  // Rounded here, since devices may round a store either way.
  imageStore(picture, pixel, floor(vec4(color, 1) * (alpha * 255.0) + vec4(vec3(look.dither * dither(pixel)), 0) + 0.5) / 255.0);
}

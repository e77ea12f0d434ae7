#version 460
// Blends each texel's filtered sample into its history. The history is first scaled as the light has changed, so that
// flicker needs no fresh start. It is cut short where colours have changed, or where the samples have left it by more
// than their noise.
#include "render/passes/gi/gather_history.glsl"

layout(local_size_x = kTileSize, local_size_y = kTileSize) in;
PUSH(GatherPush);
layout(binding = kBindingGatherSurfaces) uniform usampler2D surfaces;
layout(binding = kBindingGatherSource) uniform usampler2D samples;
layout(binding = kBindingGatheredLight, rgba32ui) uniform writeonly uimage2D newLight;
layout(binding = kBindingGatheredState, rgba32ui) uniform writeonly uimage2D newState;

struct History {
  GatheredLight light;
  float quick;   // A luminance that follows within a few frames.
  float noise;   // By what share the samples differ from that, times the filter's radius.
  float frames;
};

const float kUnknownNoise = 2.0;

History historyOf(Reprojection from) {
  History sum = History(GatheredLight(vec3(0), vec3(0)), 0.0, 0.0, 0.0);
  float total = 0.0;
  [[unroll]] for (int i = 0; i < 4; ++i) {
    ivec2 texel = ivec2(floor(from.texel)) + ivec2(i % 2, i / 2), inside = clamp(texel, ivec2(0), previousGatherSize(push.shift) - 1);
    uvec4 state = texelFetch(oldState, inside, 0);
    if (push.historyValid == 0 || !continues(from, texel, push.shift, unpackGatherSurface(state.xy))) continue;
    vec2 shares = 1.0 - abs(from.texel - vec2(texel)), halves = unpackHalf2x16(state.w);
    float weight = shares.x * shares.y + 1e-5;
    GatheredLight light = unpackGatheredLight(texelFetch(oldLight, inside, 0));
    sum = History(GatheredLight(sum.light.radiance + weight * light.radiance, sum.light.tilt + weight * light.tilt),
                  sum.quick + weight * uintBitsToFloat(state.z), sum.noise + weight * halves.x, sum.frames + weight * halves.y);
    total += weight;
  }
  if (total == 0.0) return History(sum.light, 0.0, kUnknownNoise, 0.0);
  return History(GatheredLight(sum.light.radiance / total, sum.light.tilt / total), sum.quick / total, sum.noise / total, sum.frames / total);
}

float shareApart(float a, float b) { return abs(a - b) / max(max(a, b), 1e-30); }

// Returns by what factor the light has changed.
float blend(inout History history, GatherSample latest, float radius) {
  vec2 change = latest.change.yz / max(latest.change.x, 1e-30);
  float scale = (1.0 + change.x) / max(1.0 - change.x, 0.01), value = luminance(latest.radiance);
  // The least share of the new sample. The scale's error grows with the change, and it misses lights that change in
  // opposite directions.
  float least = min(3.0 * square(change.x) + 0.3 * abs(change.x) + 3.0 * (change.y - abs(change.x)), 1.0);
  vec3 radiance = history.light.radiance * scale;
  // Early frames count for less, as their beacons were poorer.
  float frames = max(history.frames + 0.75, 1.0), quick = history.quick * scale;
  if (history.frames > 0.0) history.noise = mix(history.noise, min(radius * shareApart(value, quick), 2.5 * history.noise + 0.05), max(1.0 / 16.0, 1.5 / frames));
  quick = mix(quick, value, max(max(0.25, least), 1.0 / frames));
  least = max(least, saturate(1.5 * (shareApart(quick, luminance(radiance)) - 1.6 * history.noise / radius - push.ignoredDrift)));

  float share = clamp(1.0 / min(frames, push.longestHistory), least, 1.0);
  radiance = mix(radiance, latest.radiance, share);
  // The sample's tilt was taken against the old light, which is no use once that has gone.
  vec3 tilt = mix(history.light.tilt * dot(history.light.radiance, vec3(scale)), latest.tilt * saturate(1.0 + 2.0 * change.x), share) / max(dot(radiance, vec3(1)), 1e-30);
  history = History(GatheredLight(radiance * step(1e-15, radiance), tilt), quick, history.noise, 1.0 / share + (push.rayCount > 1 ? 2.0 : 0.0));
  return scale;
}

void main() {
  ivec2 texel = ivec2(gl_GlobalInvocationID.xy), pixel = texel << push.shift;
  if (any(greaterThanEqual(texel, gatherSize(push.shift)))) return;
  uvec2 surface = texelFetch(surfaces, texel, 0).xy;
  History history = History(GatheredLight(vec3(0), vec3(0)), 0.0, kUnknownNoise, 0.0);
  if (surface.x != 0) {
    float depth = depthAt(pixel);
    GatherSurface own = unpackGatherSurface(surface);
    if (own.ambience != kBlackAmbience) history = historyOf(reproject(pixel, depth, receiverAt(pixel, depth), push.shift));
    GatherSample latest = unpackGatherSample(texelFetch(samples, texel, 0));
    latest.tilt -= own.normal * dot(latest.tilt, own.normal);  // Its neighbours' triangles lean other ways.
    bool known = history.frames > 0.0 && own.ambience > kUnknownAmbience;
    float stops = latest.weight > 0.0 ? log2(max(blend(history, latest, own.radius), 1e-3)) : 0.0;
    if (known && abs(stops) > 1.0) {
      own.ambience += stops - sign(stops);
      surface = packGatherSurface(own);
    }
  }
  imageStore(newLight, texel, packGatheredLight(history.light));
  imageStore(newState, texel, uvec4(surface, floatBitsToUint(history.quick), packHalf2x16(vec2(history.noise, history.frames))));
}

#version 460
// A workgroup for each column of the grid: the optical depths of the volumes, from the eye to each slice. A slice has
// just its own part of each volume, so a small one neither flickers nor grows.
#include "render/common/random.glsl"
#include "render/fog/fog_ray.glsl"

layout(local_size_x = kFogSlices) in;
READS(kBindingFogVolumes, GpuFogVolume volumes[]);
layout(binding = kBindingFogGrid, rgba32f) uniform writeonly image3D grid;

shared uint met[kMaxFogVolumes / 32];
shared vec4 slices[kFogSlices];

// The lengths at which the ray goes in and comes out.
vec2 chordOf(GpuFogVolume volume, FogRay ray) {
  vec3 origin = vec4(ray.origin, 1) * volume.toLocal, along = ray.direction * mat3(volume.toLocal);
  if (volume.sphere != 0) {
    float middle = -dot(origin, along) / dot(along, along), inside = 1.0 - dot(origin + along * middle, origin + along * middle);
    return middle + vec2(-1, 1) * sqrt(max(inside, 0.0) / dot(along, along));
  }
  vec3 inverse = 1.0 / mix(along, vec3(1e-12), lessThan(abs(along), vec3(1e-12)));
  return vec2(largest(-origin * inverse - abs(inverse)), smallest(-origin * inverse + abs(inverse)));
}

// From -1 to 1.
float valueNoise(vec3 point) {
  vec3 blend = smoothstep(0.0, 1.0, fract(point));
  float sum = 0.0;
  [[unroll]] for (int i = 0; i < 8; ++i) {
    ivec3 corner = (ivec3(i) >> ivec3(0, 1, 2)) & 1, cell = (ivec3(floor(point)) + corner) & int(kFogNoisePeriod - 1);
    vec3 shares = mix(1.0 - blend, blend, vec3(corner));
    sum += shares.x * shares.y * shares.z * unitOf(hashOf(cell.x | (cell.y << 8) | (cell.z << 16)));
  }
  return 2.0 * sum - 1.0;
}

// Wisps that are finer than `step` metres fade to their mean.
float densityIn(GpuFogVolume volume, vec3 position, float step) {
  vec3 local = vec4(position, 1) * volume.toLocal, inside = 1.0 - (volume.sphere != 0 ? vec3(length(local), 0, 0) : abs(local));
  vec3 edges = volume.softness > 0.0 ? smoothstep(0.0, volume.softness, inside) : vec3(1);
  float wisps = 0.0;
  if (volume.noise > 0.0) {
    vec3 point = volume.noiseAtEye + position * volume.noisePerMetre;
    vec2 kept = clamp(2.0 - vec2(2, 6) * step * volume.noisePerMetre, 0.0, 1.0);
    wisps = clamp(2.0 * kept.x * valueNoise(point) + kept.y * valueNoise(3.0 * point.yzx + 0.5), -1.0, 1.0);
  }
  return volume.density * edges.x * edges.y * edges.z * (1.0 + volume.noise * wisps);
}

void main() {
  const int kSteps = 3;
  uint slice = gl_LocalInvocationIndex;
  FogRay ray = fogRayThrough((vec2(gl_WorkGroupID.xy) + 0.5) / (fog.gridPerPixel * gl_NumWorkGroups.xy));
  if (slice < met.length()) met[slice] = 0;
  barrier();
  for (uint i = slice; i < fog.volumeCount; i += kFogSlices) {
    vec2 chord = chordOf(volumes[i], ray);
    if (chord.y > max(chord.x, 0.0)) atomicOr(met[i / 32], 1u << (i % 32));
  }
  barrier();
  vec2 ends = vec2(lengthToSlice(slice - 1.0), lengthToSlice(slice));
  vec4 sum = vec4(0);
  for (uint word = 0; slice > 0 && 32 * word < fog.volumeCount; ++word) {
    for (uint rest = met[word]; rest != 0; rest &= rest - 1) {
      GpuFogVolume volume = volumes[32 * word + findLSB(rest)];
      vec2 part = clamp(chordOf(volume, ray), ends.x, ends.y);
      float step = (part.y - part.x) / kSteps;
      for (int i = 0; step > 0.0 && i < kSteps; ++i)
        sum += vec4(volume.albedo, 1) * (densityIn(volume, pointOn(ray, part.x + (i + 0.5) * step), (ends.y - ends.x) / kSteps) * step);
    }
  }
  slices[slice] = sum;
  barrier();
  sum = vec4(0);
  for (uint i = 1; i <= slice; ++i) sum += slices[i];
  imageStore(grid, ivec3(gl_WorkGroupID.xy, slice), sum);
}

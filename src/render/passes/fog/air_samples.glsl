// Samples ambient or bounce light along each fog ray.
#include "render/common/directions.glsl"
#include "render/common/random.glsl"
#include "render/passes/fog/fog_texel.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
PUSH(FogPush);
layout(binding = kBindingFogRays, rgba32ui) uniform restrict uimage2DArray rays;

// The includer defines it: nits from around a direction, or negative if they are not known.
vec3 lightInTheAir(FogRay ray, float metres, vec3 direction, vec3 random);

// Importance samples the Henyey-Greenstein phase function.
vec3 scatteredFrom(vec3 ahead, vec2 point) {
  float g = abs(fog.anisotropy) < 0.01 ? 0.01 : fog.anisotropy;
  return directionAround(ahead, clamp(1.0 - (1.0 + g * g - square((1.0 - g * g) / (1.0 - g + 2.0 * g * point.x))) / (2.0 * g), 0.0, 2.0), point.y);
}

void main() {
  ivec3 place = ivec3(gl_GlobalInvocationID);
  if (any(greaterThanEqual(place.xy, fogSize(push.shift)))) return;
  FogTexel texel = unpackFogTexel(imageLoad(rays, place));
  if (texel.opacity == 0.0) return;
  FogRay ray = rayOf(place.xy, texel, push.shift);
  vec4 sum = vec4(0);
  uint i = 0, count = push.sampleCount / 2;
  do {
    vec2 point = latticePoint(place.xy, i, count, push.round);
    vec4 more = fract(floor(16 * count * point.x) * vec4(0.4142136, 0.7320508, 0.236068, 0.6457513) + point.yyyy * vec4(0, 2, 3, 5) + 0.3027756 * push.round);
    float metres = lengthToOpacity(ray, point.x * texel.opacity, texel.metres);
    vec3 nits = lightInTheAir(ray, metres, scatteredFrom(ray.direction, vec2(point.y, more.x)), more.yzw);
    if (nits.r >= 0.0) sum += vec4(nits * albedoAt(ray, metres), 1);
  } while (++i < count);
  texel.surroundings = sum.w > 0.0 ? packRadiance(sum.rgb * (texel.opacity / sum.w)) : 0;
  imageStore(rays, place, packFogTexel(texel));
}

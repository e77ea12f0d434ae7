// A pixel's ray through its lobe. The includer has included reflection_sample.glsl.
#include "render/common/directions.glsl"
#include "render/common/random.glsl"
#include "render/common/sobol.glsl"
#include "render/passes/gi/ray_start.glsl"

// The last three are as `incomingLight` takes them.
struct ReflectedRay {
  TracedRay ray;
  float width, spread, random;
};

// Returns false if no ray can start there.
bool findReflectedRay(ivec2 pixel, Receiver receiver, Lobe lobe, bool sharp, uint round, out ReflectedRay reflected) {
  if (!findRayStart(pixel, receiver, reflected.ray)) return false;
  vec3 view = towardsEye(receiver.position);
  // The lobe's far tail would only sparkle.
  vec2 point = sobolPoint(sharp ? pixel : pixel / 2, round) * vec2(0.85, 1);
  float alpha = square(lobe.roughness) - square(kMinRoughness);
  vec3 normal = dot(lobe.normal, view) < 0.0 ? reflect(lobe.normal, view) : lobe.normal;
  reflected.ray.direction = keptAbove(receiver.faceNormal, reflect(-view, visibleNormal(normal, view, max(alpha, 1e-5), point)));
  reflected.width = pixelFootprint(receiver.distance);
  reflected.spread = frame.pixelSize * (1.0 - frame.orthographic) + alpha;
  reflected.random = fract(unitOf(hashOf(pixel, 0)) + 0.618034 * (round % 1024));
  return true;
}

// The light that one lamp scatters into a ray, with no shadows. It is integrated over the angle at the lamp, as in
// equi-angular sampling, in which the inverse square cancels (Kulla and Fajardo, "Importance Sampling Techniques for
// Path Tracing in Participating Media"), and in which a spot's cone has a closed form.
#include "render/fog/medium.glsl"
#include "render/lights/outline.glsl"

// The part of a ray that a lamp lights. Angles are from its nearest point, and grow along it.
struct LitArc {
  float from, to;
  float nearest;  // The metres to that point.
  float miss;     // Metres from the lamp to it, but never 0.
  vec2 cone;      // Times the angle's cosine and sine, it is that direction's dot product with the light's cone.
};

// `width` is the ray's, at a distance of 1. False if there is no such part.
bool findLitArc(ViewLight light, FogRay ray, float longest, float width, out LitArc arc) {
  vec3 toLight = light.position - ray.origin;
  arc.nearest = dot(toLight, ray.direction);
  vec3 across = ray.direction * arc.nearest - toLight;
  float blur = max(0.4 * width * spreadAt(abs(arc.nearest)), max(0.5 * light.sourceRadius, 0.005)), missSquared = dot(across, across);
  float halfChord = sqrt(max(square(light.range) - missSquared, 0.0));
  vec2 ends = vec2(max(-halfChord, -arc.nearest), min(halfChord, longest - arc.nearest));
  if (ends.x >= ends.y) return false;
  arc.miss = sqrt(missSquared + square(blur));
  arc.from = atan(ends.x / arc.miss);
  arc.to = atan(ends.y / arc.miss);
  arc.cone = vec2(dot(across, light.cone) / arc.miss, dot(ray.direction, light.cone));
  if (light.coneOffset < 1.0) {
    float middle = atan(arc.cone.y, arc.cone.x + 1e-20), spread = acos(min(max(-light.coneOffset, 0.0) / max(length(arc.cone), 1e-20), 1.0));
    arc.from = max(arc.from, middle - spread);
    arc.to = min(arc.to, middle + spread);
  }
  return arc.from < arc.to;
}

float lengthOn(LitArc arc, float angle) { return max(arc.nearest + arc.miss * tan(angle), 0.0); }

// All that varies with the angle, but for the fog.
float falloffOn(ViewLight light, LitArc arc, float angle) {
  vec2 turn = vec2(cos(angle), sin(angle));
  float window = saturate(1.0 - square(square(arc.miss / max(light.range * turn.x, 1e-20))));
  return window * profileOf(light, dot(arc.cone, turn)) * phaseOf(-turn.y);
}

// Each panel of an arc has four Gauss-Legendre points. A step is one of them, with an interval as wide as its weight.
struct ArcStep {
  float from, angle, to;
};

ArcStep stepOn(LitArc arc, uint number, uint panels) {
  const vec4 kPoints = vec4(0.06943184, 0.33000948, 0.66999052, 0.93056816), kEnds = vec4(0.17392742, 0.5, 0.82607258, 1);
  uint i = number % 4;
  vec3 angles = mix(vec3(arc.from), vec3(arc.to), (number / 4 + vec3(i == 0 ? 0.0 : kEnds[(i + 3) % 4], kPoints[i], kEnds[i])) / panels);
  return ArcStep(angles.x, angles.y, angles.z);
}

// Nits, for one candela. A volume may lie between two points, so there the step's mean counts.
vec3 scatteredOn(ViewLight light, FogRay ray, LitArc arc, ArcStep step) {
  vec3 perMetre;
  if (hasVolumes()) {
    float near = lengthOn(arc, step.from), far = max(lengthOn(arc, step.to), near + 0.01 * (near + kFogKnee));
    perMetre = scatteredBetween(opticalDepths(ray, near), opticalDepths(ray, far)) / (far - near);
  } else {
    perMetre = scatteredAt(ray, lengthOn(arc, step.angle));
  }
  return perMetre * (falloffOn(light, arc, step.angle) * (step.to - step.from) / arc.miss);
}

vec3 scatteredOn(ViewLight light, FogRay ray, LitArc arc, uint panels) {
  vec3 sum = vec3(0);
  uint panel = 0;
  do {
    [[unroll]] for (uint i = 0; i < 4; ++i) sum += scatteredOn(light, ray, arc, stepOn(arc, 4 * panel + i, panels));
  } while (++panel < panels);
  return sum;
}

// Importance samples a point by its in-scattered light. Returns its distance along the ray, and its weight.
vec2 sampleArc(ViewLight light, FogRay ray, LitArc arc, uint panels, float random) {
  float rest = random * dot(light.intensity, scatteredOn(light, ray, arc, panels));
  float angle = arc.to, stepAngle = arc.to;
  uint number = 0;
  do {
    ArcStep step = stepOn(arc, number, panels);
    float weight = dot(light.intensity, scatteredOn(light, ray, arc, step));
    if ((rest -= weight) <= 0.0) {
      angle = mix(step.to, step.from, saturate(-rest / max(weight, 1e-30)));
      stepAngle = step.angle;
      break;
    }
  } while (++number < 4 * panels);
  return vec2(lengthOn(arc, angle), clamp(falloffOn(light, arc, angle) / max(falloffOn(light, arc, stepAngle), 1e-30), 0.05, 4.0));
}

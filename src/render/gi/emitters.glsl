// A cell's few links would seldom find a small emitter, so it aims further rays at those in a list.
// Both kinds are weighed by the balance heuristic. An emitter is aimed at through a point of its bounds.
#ifndef SCONCE_EMITTERS_GLSL
#define SCONCE_EMITTERS_GLSL

#include "render/gi/find_cell.glsl"

void bidForEmitter(HitSurface hit) {
  if (hit.surface.emissive != vec3(0)) bidForEmitter(hit.surface.instance, true);
}

// 0 for one that is so near that links find it.
float emitterWeight(ListedEmitter emitter, vec3 origin, vec3 normal) {
  vec3 along = emitter.center - origin;
  float radius = length(emitter.halfSize), distance = max(length(along), 0.5 * radius);
  bool far = largest(abs(along) / emitter.halfSize) > 1.0 && distance > 0.6 * radius;
  return far ? emitter.power * saturate(dot(along, normal) / distance + dot(emitter.halfSize, abs(normal)) / distance) / square(distance) : 0.0;
}

float totalEmitterWeight(vec3 origin, vec3 normal) {
  float total = 0.0;
  for (uint i = 0; i < kListedEmitters; ++i) total += emitterWeight(cacheWork.emitters[i], origin, normal);
  return total;
}

// The MIS weight of a ray that has hit `instance`, relative to one of the cell's links.
float shareOfEmitterRay(uint instance, TracedRay ray, vec3 normal) {
  ListedEmitter emitter = cacheWork.emitters[instance % kListedEmitters];
  float weight = emitter.instance == instance ? emitterWeight(emitter, ray.origin, normal) : 0.0;
  if (weight == 0.0) return 1.0;
  vec3 inverse = 1.0 / mix(ray.direction, vec3(1e-9), lessThan(abs(ray.direction), vec3(1e-9))), middle = (emitter.center - ray.origin) * inverse;
  float near = max(largest(middle - emitter.halfSize * abs(inverse)), 0.0), far = max(smallest(middle + emitter.halfSize * abs(inverse)), near);
  float density = (far - near) * (square(far) + far * near + square(near)) / (24.0 * emitter.halfSize.x * emitter.halfSize.y * emitter.halfSize.z);
  float ofLinks = kCellLinks * saturate(dot(ray.direction, normal)) / kPi;
  return ofLinks / max(ofLinks + kCellEmitterRays * density * weight / totalEmitterWeight(ray.origin, normal), 1e-20);
}

#endif

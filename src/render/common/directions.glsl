// Turns points of the unit square into directions.
#ifndef SCONCE_DIRECTIONS_GLSL
#define SCONCE_DIRECTIONS_GLSL

#include "render/common/language.h"
#include "render/common/math.glsl"

// Its third axis is the given unit vector (Duff et al., "Building an Orthonormal Basis, Revisited").
mat3 basisAround(vec3 axis) {
  float side = axis.z < 0.0 ? -1.0 : 1.0, a = -1.0 / (side + axis.z), b = axis.x * axis.y * a;
  return mat3(vec3(1.0 + side * square(axis.x) * a, side * b, -side * axis.x), vec3(b, side + square(axis.y) * a, -axis.y), axis);
}

// `drop` is 1 minus the cosine of the angle from the axis, which keeps small angles precise. `turn` is the azimuth,
// from 0 to 1.
vec3 directionAround(vec3 axis, float drop, float turn) {
  float sine = sqrt(max(drop * (2.0 - drop), 0.0));
  return basisAround(axis) * vec3(sine * cos(2.0 * kPi * turn), sine * sin(2.0 * kPi * turn), 1.0 - drop);
}

vec3 cosineDirection(vec3 normal, vec2 point) { return directionAround(normal, 1.0 - sqrt(1.0 - point.x), point.y); }

// Samples the GGX distribution of visible normals (Dupuy and Benyoub, "Sampling Visible GGX Normals with Spherical
// Caps").
vec3 visibleNormal(vec3 normal, vec3 view, float alpha, vec2 point) {
  vec3 stretched = normalize(alpha * view + (1.0 - alpha) * dot(view, normal) * normal);
  vec3 halfway = stretched + directionAround(normal, point.x * (1.0 + dot(stretched, normal)), point.y);
  return safeNormalize(alpha * halfway + (1.0 - alpha) * dot(halfway, normal) * normal);
}

// Mirrors a direction that leads into a triangle back out of it.
vec3 keptAbove(vec3 faceNormal, vec3 direction) {
  return normalize(direction + faceNormal * (max(-2.0 * dot(direction, faceNormal), 0.0) + 1e-4));
}

#endif

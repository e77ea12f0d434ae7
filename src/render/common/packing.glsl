#ifndef SCONCE_PACKING_GLSL
#define SCONCE_PACKING_GLSL

// Octahedral unit vectors: Cigolle et al., "A Survey of Efficient Representations for Independent Unit Vectors".
vec2 toOctahedron(vec3 v) {
  vec2 p = v.xy / max(abs(v.x) + abs(v.y) + abs(v.z), 1e-30);
  vec2 folded = (1.0 - abs(p.yx)) * mix(vec2(-1), vec2(1), greaterThanEqual(p, vec2(0)));
  return v.z < 0.0 ? folded : p;
}

// Not of unit length.
vec3 fromOctahedron(vec2 p) {
  float z = 1.0 - abs(p.x) - abs(p.y);
  float fold = max(-z, 0.0);
  return vec3(p + mix(vec2(fold), vec2(-fold), greaterThanEqual(p, vec2(0))), z);
}

uint packDirection32(vec3 v) { return packSnorm2x16(toOctahedron(v)); }
vec3 unpackDirection32(uint bits) { return fromOctahedron(unpackSnorm2x16(bits)); }

// The axes are exact.
uint packDirection24(vec3 v) {
  uvec2 q = uvec2(toOctahedron(v) * 2047.0 + 2047.5);
  return q.x | (q.y << 12);
}
vec3 unpackDirection24(uint bits) {
  return normalize(fromOctahedron(vec2(bits & 4095u, (bits >> 12) & 4095u) / 2047.0 - 1.0));
}

uint packDirection20(vec3 v) {
  uvec2 q = uvec2(toOctahedron(v) * 511.0 + 511.5);
  return q.x | (q.y << 10);
}
vec3 unpackDirection20(uint bits) { return normalize(fromOctahedron(vec2(bits & 1023u, (bits >> 10) & 1023u) / 511.0 - 1.0)); }

// 10 bits a channel, stored as square roots, which are roughly perceptual.
uint packColor30(vec3 color) {
  uvec3 q = uvec3(sqrt(clamp(color, 0.0, 1.0)) * 1023.0 + 0.5);
  return q.r | (q.g << 10) | (q.b << 20);
}
vec3 unpackColor30(uint bits) {
  vec3 root = vec3(bits & 1023u, (bits >> 10) & 1023u, (bits >> 20) & 1023u) / 1023.0;
  return root * root;
}

// Any radiance, as three 8-bit mantissas with one exponent.
uint packRadiance(vec3 radiance) {
  radiance = clamp(radiance, 0.0, 1e30);
  int exponent = max(floatBitsToInt(max(radiance.r, max(radiance.g, radiance.b))) >> 23, 16);
  uvec3 q = min(uvec3(radiance * intBitsToFloat((261 - exponent) << 23) + 0.5), 255);
  return q.r | (q.g << 8) | (q.b << 16) | (exponent << 24);
}
vec3 unpackRadiance(uint bits) { return vec3(uvec3(bits, bits >> 8, bits >> 16) & 255u) * uintBitsToFloat(((bits >> 24) - 7) << 23); }

uint packTopByte(float value) { return uint(clamp(value, 0.0, 1.0) * 255.0 + 0.5) << 24; }
float unpackTopByte(uint bits) { return float(bits >> 24) / 255.0; }

#endif

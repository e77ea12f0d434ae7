#ifndef SCONCE_MATH_GLSL
#define SCONCE_MATH_GLSL

float square(float x) { return x * x; }
vec3 square(vec3 v) { return v * v; }
float fifthPower(float x) { return square(square(x)) * x; }
float saturate(float x) { return clamp(x, 0.0, 1.0); }
float largest(vec3 v) { return max(v.x, max(v.y, v.z)); }
float smallest(vec3 v) { return min(v.x, min(v.y, v.z)); }
float luminance(vec3 color) { return dot(color, vec3(0.2126, 0.7152, 0.0722)); }

// Finite even for a vector of length 0.
vec3 safeNormalize(vec3 v) { return v * inversesqrt(max(dot(v, v), 1e-36)); }

// Places 256 threads in a square so that any 8, 32 or 64 in a row make a compact patch, which branches together.
uvec2 compactOrder(uint t) {
  return uvec2((t & 3u) | ((t >> 2) & 4u) | ((t >> 3) & 8u), ((t >> 2) & 3u) | ((t >> 3) & 4u) | ((t >> 4) & 8u));
}

// Rows of an affine matrix. Use as `vec4(point, 1) * rows`.
mat3x4 rowsRelativeTo(mat3x4 rows, vec3 origin) {
  // The translation is reduced first: far from the world's origin, the other order loses the mesh's detail.
  precise vec3 offset = vec3(rows[0].w, rows[1].w, rows[2].w) - origin;
  return mat3x4(vec4(rows[0].xyz, offset.x), vec4(rows[1].xyz, offset.y), vec4(rows[2].xyz, offset.z));
}

// For normals, as `normal * result`: the inverse transpose, up to a factor with the determinant's sign.
mat3 cofactorRows(mat3 rows) { return mat3(cross(rows[1], rows[2]), cross(rows[2], rows[0]), cross(rows[0], rows[1])); }

float handednessOf(mat3x4 rows) { return determinant(mat3(rows)) < 0.0 ? -1.0 : 1.0; }
vec3 worldNormal(mat3x4 rows, vec3 normal) { return safeNormalize(normal * cofactorRows(mat3(rows))) * handednessOf(rows); }
vec3 localPoint(mat3x4 rows, vec3 point) { return (point - vec3(rows[0].w, rows[1].w, rows[2].w)) * inverse(mat3(rows)); }

// Unlike `cross`, it gives exactly the negative for swapped arguments, so nothing falls between two triangles.
vec3 exactCross(vec3 a, vec3 b) {
  precise vec3 product = a.yzx * b.zxy - a.zxy * b.yzx;
  return product;
}

#endif

// Burns a model away. Its shadow goes with it.
uniform float amount = 0.5;                // From 0, whole, to 1, gone.
uniform float scale = 6.0;                 // Patches to a unit of the mesh.
uniform vec3 glow = vec3(8.0, 2.0, 0.3);   // Nits, at the burning edge.

float hash(vec3 cell) { return fract(sin(dot(cell, vec3(12.99, 78.23, 37.72))) * 437.585); }

float valueNoise(vec3 point) {
  vec3 cell = floor(point), t = smoothstep(0.0, 1.0, fract(point));
  vec4 near = vec4(hash(cell), hash(cell + vec3(1, 0, 0)), hash(cell + vec3(0, 1, 0)), hash(cell + vec3(1, 1, 0)));
  cell.z += 1.0;
  vec4 far = vec4(hash(cell), hash(cell + vec3(1, 0, 0)), hash(cell + vec3(0, 1, 0)), hash(cell + vec3(1, 1, 0)));
  vec4 face = mix(near, far, t.z);
  return mix(mix(face.x, face.y, t.x), mix(face.z, face.w, t.x), t.y);
}

void changeSurface(inout Surface surface) {
  const float edge = 0.08;
  vec3 point = surface.localPosition * scale;
  float left = 0.7 * valueNoise(point) + 0.3 * valueNoise(2.7 * point) - mix(-edge, 1.0, amount);
  surface.discarded = left < 0.0;
  float heat = 1.0 - smoothstep(0.0, edge, left);
  surface.color *= 1.0 - heat;
  surface.emissive += glow * heat * heat;
}

// Burns a creature in and out of being, shadow and all, and lights its rim when it is hit.
uniform float gone = 0.0;   // From 0, whole, to 1.
uniform float flash = 0.0;  // From 0 to 1.

void changeSurface(inout Surface surface) {
  const float edge = 0.1;
  vec3 p = 11.0 * surface.localPosition;
  p += 1.3 * sin(1.7 * p.yzx) + 0.5 * sin(4.3 * p.zxy);
  float noise = 0.5 + (sin(p.x) + sin(p.y) + sin(p.z)) / 6.0;
  // It burns from the head down.
  float fuel = mix(noise, clamp(1.0 - surface.localPosition.y / 2.4, 0.0, 1.0), 0.55);
  float left = fuel - mix(-edge, 1.0, gone);
  surface.discarded = left < 0.0;

  float heat = 1.0 - smoothstep(0.0, edge, left), rim = 1.0 - abs(dot(surface.normal, surface.view));
  surface.color *= 1.0 - heat;
  surface.emissive += vec3(16.0, 3.6, 0.4) * heat * heat * heat + vec3(2.0, 0.7, 0.25) * flash * (0.02 + rim * rim * rim);
}

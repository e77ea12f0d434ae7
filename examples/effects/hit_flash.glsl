// Lights a model up when it is hit, most of all at its rim. It changes no shadow, so it redraws none.
uniform float amount = 1.0;               // Fade it to 0 over a tenth of a second.
uniform vec3 flash = vec3(3.0, 0.5, 0.3);  // Nits.

void changeSurface(inout Surface surface) {
  float rim = 1.0 - abs(dot(surface.normal, surface.view));
  surface.emissive += flash * amount * (0.3 + rim * rim);
}

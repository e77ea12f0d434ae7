// A see-through projection with scan lines, which glows where it meets a surface.
uniform vec3 tint = vec3(0.1, 0.7, 1.0);  // Nits.
uniform float lines = 40.0;               // To a metre.

void drawForward(inout Forward forward) {
  float rim = 1.0 - abs(dot(forward.normal, forward.view));
  float scan = 0.5 + 0.5 * sin(6.283 * (forward.position.y * lines - time));
  float contact = 1.0 - smoothstep(0.0, 0.05, distanceBehind(vec2(0)) - forward.distance);
  forward.color = tint * (0.1 + 0.25 * scan + rim * rim + contact) + 0.1 * forward.color;
  forward.through = vec3(0.7);
  forward.shift = vec2(0.002 * (scan - 0.5), 0.0);
}

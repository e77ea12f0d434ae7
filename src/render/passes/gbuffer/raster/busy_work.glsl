// Arithmetic that takes the same time in any stage, and that no compiler can shorten.
uint busyWork(uvec2 pixel) {
  vec2 value = vec2(pixel);
  for (uint i = 0; i < 512; ++i) value = fract(value.yx * 1.618 + value);
  return floatBitsToUint(value.x);
}

// Pixels spread evenly over a picture, on no grid that could alias with a tiled floor: Roberts' R2 sequence.
ivec2 scatteredPixel(uint index, uvec2 size) {
  uvec2 fraction = (0x80000000u + index * uvec2(3242174889u, 2447445414u)) >> 16;
  return ivec2(fraction * size >> 16);
}

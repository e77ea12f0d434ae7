// Reduces a region's 16 x 16 cells to the coarser levels of a pyramid, and stores them all. The includer declares
// `pyramid`, defines CELL as its type, and `joinCells`.
shared CELL pyramidCells[16][16];

// Every thread calls it, with the cell at `local`.
void storePyramid(uvec2 local, CELL value) {
  uvec2 cell = gl_WorkGroupID.xy * 16 + local;
  pyramid[pyramidIndex(0, cell)] = pyramidCells[local.y][local.x] = value;
  [[unroll]] for (int level = 1; level < kPyramidLevels; ++level) {
    barrier();
    uint reach = 1u << (level - 1);
    if (((local.x | local.y) & (2 * reach - 1)) == 0) {
      uvec2 far = local + reach;
      value = joinCells(value, pyramidCells[local.y][far.x], pyramidCells[far.y][local.x], pyramidCells[far.y][far.x]);
      pyramid[pyramidIndex(level, cell >> level)] = pyramidCells[local.y][local.x] = value;
    }
  }
}

// The sky and bounce light in the air, from large cells of the irradiance cache that lie in free space and face along
// the axes. Like all cells they are tested for visibility, so none leaks between rooms.
#include "render/gi/find_cell.glsl"

// The mean nits from around a direction, or negative if there is no cell yet. The eye sees `position`, from `metres`
// away.
vec3 cachedLightInTheAir(vec3 position, float metres, vec3 direction, vec3 random) {
  const int kCoarserLevels = 1;
  vec3 normal = sign(direction) * step(largest(abs(direction)), abs(direction));
  HitSurface air = seenSurface(position, normal, normal, position);
  air.clearBack = 1e-3 + 0.01 * metres;
  CellPlace place = cellPlaceOf(air);
  place = CellPlace(place.point / (1 << kCoarserLevels) + random - 0.5, place.level + kCoarserLevels, place.axis, ~place.kind);
  uint slot = findCell(air, place, ivec3(floor(place.point)), kCellLife).slot;
  return slot != kNone ? lightOfCell(kPlaneIndirect, slot).rgb / kPi : vec3(-1);
}

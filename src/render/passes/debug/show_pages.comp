#version 460
// Lays the atlas's pages out again, as large as lets all that are in use fit the picture.
#include "render/passes/debug/debug_types.h"
#include "render/shadows/shadow_types.h"

layout(local_size_x = kTileSize, local_size_y = kTileSize) in;
layout(binding = kBindingDebugPicture, rgba8) uniform writeonly image2D picture;
layout(binding = kBindingShownAtlas) uniform sampler2D atlasPicture;
READS(kBindingPagesInUse, uint pagesInUse; uint listed[]);

void main() {
  ivec2 pixel = ivec2(gl_GlobalInvocationID.xy), size = imageSize(picture);
  if (any(greaterThanEqual(pixel, size))) return;
  float count = float(max(pagesInUse, 16)), columns = ceil(sqrt(count * size.x / size.y));
  float side = min(size.x / columns, size.y / ceil(count / columns));
  vec2 place = (vec2(pixel) + 0.5) / side;
  uint rank = uint(place.y) * uint(columns) + uint(place.x);
  bool shown = place.x < columns && rank < pagesInUse;
  uint page = listed[shown ? rank : 0];
  ivec2 texel = ivec2((vec2(page % kAtlasColumns, page / kAtlasColumns) + fract(place)) * (kPageTexels / 2));
  imageStore(picture, pixel, shown ? texelFetch(atlasPicture, texel, 0) : vec4(0, 0, 0, 1));
}

// Whether a box is behind the static depth of every texel of a page that it could cover. The includer declares `pages`.
bool isHidden(PageView view, uint page, vec3 center, vec3 halfSize) {
  const float kSide = kPageTexels / 4;
  float nearest = view.sun ? farthestAlong(view.projection[3], center, halfSize) + 1.0
                           : 1.001 * view.projection[3].w / max(nearestDepthOf(view, center, halfSize), 1e-9);
  uint square = 0;
  do {
    vec2 low = vec2(square % 4, square / 4) * kSide;
    uint farthest = (pages[page].farthest[square / 2] >> (16 * (square % 2))) & 0xFFFFu;
    if (packPageDepth(nearest, view.sun) >= farthest && seesWithin(view, low, low + kSide, center, halfSize)) return false;
  } while (++square < 16);
  return true;
}

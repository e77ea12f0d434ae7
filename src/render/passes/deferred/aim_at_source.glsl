// Chooses the point of a source that a shadow ray goes to. Few uniform samples would fall in a highlight that is
// smaller than the source, so some follow the lobe, and all are weighed by both densities (Veach's balance heuristic).
#include "render/common/directions.glsl"
#include "render/shading/source_light.glsl"

struct SourcePoint {
  vec2 place;   // Along the outline's axes.
  float worth;  // Its contribution, relative to the source's mean.
};

// The reciprocal of the density, per solid angle, of uniform area sampling at that point.
float solidAngleAt(Outline outline, vec3 toSource) {
  return abs(dot(safeNormalize(toSource), cross(outline.axes[0], outline.axes[1]))) * (outline.round ? kPi : 4.0) / dot(toSource, toSource);
}

// The density, per solid angle, of directions reflected by `visibleNormal`.
float lobeDensity(vec3 normal, vec3 view, float alphaSquared, vec3 direction) {
  float spread = mix(alphaSquared, 1.0, sineSquared(normal, safeNormalize(view + direction))), cosine = max(dot(normal, view), 0.0);
  return alphaSquared / (2.0 * kPi * square(spread) * (cosine + sqrt(mix(square(cosine), 1.0, alphaSquared))));
}

// `reflected` is what the whole source gives for one candela.
SourcePoint aimAtSource(Brdf brdf, Outline outline, float reflected, vec2 random) {
  const float kLargestChance = 0.8;
  bool byCoat = isLayered(brdf) && brdf.coat > 0.0 && brdf.coatAlphaSquared < brdf.alphaSquared;
  vec3 normal = byCoat ? brdf.coatNormal : brdf.normal;
  float alphaSquared = byCoat ? brdf.coatAlphaSquared : brdf.alphaSquared, perMean = outline.nitsPerCandela / max(reflected, 1e-30);
  vec2 focus = placeOn(outline, reflect(-brdf.view, normal));
  vec3 toFocus = outline.center + outline.axes * (outline.round ? focus / max(length(focus), 1.0) : clamp(focus, -1.0, 1.0));
  float peak = lobeDensity(normal, brdf.view, alphaSquared, safeNormalize(toFocus)) * solidAngleAt(outline, toFocus);
  float matte = largest(brdf.diffuse) * saturate(dot(safeNormalize(outline.center), brdf.normal)) * solidAngleAt(outline, outline.center) * perMean;
  float chance = dot(normal, brdf.view) > 0.0 ? kLargestChance * saturate(peak - 0.5) * saturate(1.0 - matte) : 0.0;

  vec2 place = evenPlaceOn(outline, vec2(saturate((random.x - chance) / (1.0 - chance)), random.y));
  if (random.x < chance) place = placeOn(outline, reflect(-brdf.view, visibleNormal(normal, brdf.view, sqrt(alphaSquared), vec2(random.x / chance, random.y))));
  if ((outline.round ? length(place) : max(abs(place.x), abs(place.y))) > 1.001) return SourcePoint(vec2(0), 0.0);

  vec3 toSource = outline.center + outline.axes * place, direction = safeNormalize(toSource);
  float solidAngle = solidAngleAt(outline, toSource), density = 1.0 - chance + chance * solidAngle * lobeDensity(normal, brdf.view, alphaSquared, direction);
  // A lobe that is not importance sampled is widened, so that a few points can cover it.
  float widening = solidAngle / 64.0 * saturate(1.0 - 4.0 * chance);
  brdf.alphaSquared = min(brdf.alphaSquared + (byCoat ? solidAngle / 64.0 : widening), 1.0);
  if (isLayered(brdf)) brdf.coatAlphaSquared = min(brdf.coatAlphaSquared + widening, 1.0);
  return SourcePoint(place, min(largest(evaluateBrdf(brdf, direction)) * solidAngle * perMean / density, 8.0) + 1e-3);
}

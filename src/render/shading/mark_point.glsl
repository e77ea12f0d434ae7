// Requests the shadow pages that a point will read. It needs the scene, the ViewLights and the PageRequests.
#include "render/lights/lights_by_place.glsl"
#include "render/lights/view_lights.glsl"
#include "render/shading/point_and_light.glsl"
#include "render/shadows/request_page.glsl"

PageSpot wantedSpotOf(ViewLight light, LightSample incident, ShadingPoint point, bool sun) {
  return wantedSpot(light, shadowedFromLight(incident, point, sun), point.footprint, sun);
}

// Returns whether the light may reach the point.
bool markLight(ViewLight light, ShadingPoint point, bool sun) {
  LightSample incident = sampleAt(light, point, sun);
  if (!mayLight(light, incident, point)) return false;
  PageSpot spot = wantedSpotOf(light, incident, point, sun);
  if (castsShadow(light) && (sun ? isOnSunGrid(light, spot.page) : hasCubePage(light, spot))) {
    requestPage(light.index, keyOf(light.index, spot.page, sun), kFullDemand, sun);
    if (!sun) requestDepth(light, spot.page.face, spot.point.z);
  }
  return true;
}

// For a point anywhere. Those of one tile of the picture share the work, through bin_tile.glsl.
void markPoint(ShadingPoint point) {
  for (uint slot = 0; kHasSuns && slot < frame.sunCount; ++slot) markLight(viewLightAt(slot), point, true);
  LightWalk walk = lightsAt(point.position);
  for (uint index = nextLight(walk); index != kNone; index = nextLight(walk)) markLight(sceneLight(index), point, false);
}

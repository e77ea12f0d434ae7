// What the rays of reflections bring. Both kinds start with a packed radiance and the bits of the ray's length, which
// are 0 where there was no ray. A glossy one goes on with its pixel's distance, normal and roughness.
#include "render/passes/gbuffer/read_layers.glsl"
#include "render/passes/gi/gi_pass_types.h"
#include "render/passes/gi/traced_lobe.glsl"

// In the buffer that ReflectionWork describes.
uint placeOfQueuedPixel(uint number, bool queued) { return frame.tiles.x * frame.tiles.y + (queued ? frame.size.x * frame.size.y - 1 - number : number); }

uint packReflectingPixel(ivec2 pixel, bool sharp) { return pixel.x | (pixel.y << 16) | (uint(sharp) << 31); }
ivec2 pixelOfWord(uint word) { return ivec2(word & 0xFFFFu, (word >> 16) & 0x7FFFu); }
bool isSharpWord(uint word) { return (word >> 31) != 0; }

uint sharpPlace(ivec2 pixel) { return pixel.y * frame.size.x + pixel.x; }
uint glossyPlace(ivec2 quad) { return quad.y * ((frame.size.x + 1) / 2) + quad.x; }

uvec2 packBrought(vec3 radiance, float distance) { return uvec2(packRadiance(radiance), floatBitsToUint(max(distance, 1e-9))); }

TracedLobe tracedLobeAt(ivec2 pixel, Receiver receiver) {
  SurfacePoint surface = surfaceAt(pixel);
  Brdf brdf = brdfAt(pixel, receiver, surface);
  return tracedLobeOf(brdf, surface, ambientResponse(brdf, surface, 1.0));
}

#version 460
// samples textures
// Lights the fog with the sky and bounce light.
#include "render/gi/air_light.glsl"
#include "render/passes/fog/air_samples.glsl"

vec3 lightInTheAir(FogRay ray, float metres, vec3 direction, vec3 random) { return cachedLightInTheAir(pointOn(ray, metres), metres, direction, random); }

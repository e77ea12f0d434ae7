#version 460
// Lights the fog with flat ambient light, where there is no bounce light.
#include "render/passes/fog/air_samples.glsl"
#include "render/shading/ambient_light.glsl"

vec3 lightInTheAir(FogRay ray, float metres, vec3 direction, vec3 random) { return ambientRadiance(direction, 1.0); }

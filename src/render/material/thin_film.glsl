// The colours of a thin film, as KHR_materials_iridescence takes them from Belcour and Barla, "A Practical Extension to
// Microfacet Theory for the Modeling of Varying Iridescence".
#ifndef SCONCE_THIN_FILM_GLSL
#define SCONCE_THIN_FILM_GLSL

#include "render/common/math.glsl"

// What the eye sees of the spectrum cos(2 pi * path / wavelength), for a path in nanometres. The paper fits the CIE's
// three curves with four Gaussians over the wavenumber, whose Fourier transforms these are. X has two.
vec3 colorOfFringes(float path) {
  const vec4 kAreas = vec4(0.8466, 1.0002, 1.0011, 0.1539), kCentres = vec4(1.6810, 1.7953, 2.2084, 2.2399);
  const vec4 kSpreads = vec4(4.3278e-3, 9.3046e-3, 6.6121e-3, 4.5282e-3);
  float phase = min(2e-3 * kPi * path, 100.0);
  vec4 seen = kAreas * cos(kCentres * phase) * exp(-kSpreads * square(phase));
  vec3 xyz = seen.xyz + vec3(seen.w, 0, 0);
  return vec3(dot(xyz, vec3(3.2405, -1.5371, -0.4985)), dot(xyz, vec3(-0.9693, 1.8760, 0.0416)), dot(xyz, vec3(0.0556, -0.2040, 1.0572)));
}

// What a film in air does to light at one angle, whatever lies under it.
struct ThinFilm {
  float ior;
  float topReflectance;
  float innerGrazing;  // Schlick's weight at its underside.
  vec3 firstFringes, secondFringes;
};

// `thickness` is in nanometres.
ThinFilm thinFilm(float ior, float thickness, float cosine) {
  float innerCosine = sqrt(saturate(1.0 - (1.0 - square(cosine)) / square(ior))), path = 2.0 * ior * thickness * innerCosine;
  return ThinFilm(ior, mix(square((ior - 1.0) / (ior + 1.0)), 1.0, fifthPower(1.0 - cosine)), fifthPower(1.0 - innerCosine),
                  colorOfFringes(path), colorOfFringes(2.0 * path));
}

// Airy's sum, up to the second order, over a base that would reflect `f0` in air.
vec3 filmReflectance(ThinFilm film, vec3 f0) {
  vec3 root = sqrt(min(f0, 0.9999)), baseIor = (1.0 + root) / (1.0 - root);
  vec3 under = mix(square((baseIor - film.ior) / (baseIor + film.ior)), vec3(1), film.innerGrazing);
  vec3 roundTrip = min(film.topReflectance * under, 0.9999);
  float entering = 1.0 - film.topReflectance;
  vec3 returning = square(entering) * under / (1.0 - roundTrip);
  // Reflection at a denser medium shifts the phase by pi.
  vec3 amplitude = sqrt(roundTrip) * mix(vec3(-1), vec3(1), lessThan(baseIor, vec3(film.ior)));
  vec3 fringes = amplitude * film.firstFringes + roundTrip * film.secondFringes;
  return clamp(film.topReflectance + returning + 2.0 * (returning - entering) * fringes, 0.0, 1.0);
}

#endif

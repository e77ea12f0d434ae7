#pragma once

#include <sconce/light.hpp>

// Pure functions of the scene's time, so no frame rate can change them and unseen lights need no updates.

namespace sconce {

/// A change of colour that is under way.
struct Fade {
  Color from;
  double start = 0, end = 0;  ///< Scene time.
};

Color fadedColor(const Fade& fade, Color to, double time);

/// The share of the light that is left, from 1 - depth to 1.
float pulseFactor(const Pulse& pulse, double time);
float flickerFactor(const Flicker& flicker, double time);

}  // namespace sconce

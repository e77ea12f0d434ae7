#pragma once

#include "gpu/support/gpu_test.hpp"

namespace sconce::test {

/// The view is orthographic, along -Z from z = 5, with ten pixels to a metre.
class Particles : public GpuTest {
 protected:
  Particles() {
    camera.setLens({.projection = Projection::kOrthographic, .height = 4.9F, .farPlane = 50});
    look({0, 0, 5}, {});
  }

  static ParticleLook spark(float size = 0.4F) {
    return {.keys = {{.size = size, .emissive = {1, 1, 1}}}, .additive = true, .softness = 0};
  }

  Emitter addGiven(const std::vector<Particle>& particles, const ParticleLook& look = {.softness = 0}) {
    Emitter emitter = scene.addEmitter({.look = look});
    emitter.setParticles(particles);
    return emitter;
  }

  /// The middle of the picture's light, in the world.
  static glm::vec2 centroidOf(const HdrImage& image) {
    glm::vec3 sum(0);
    for (int y = 0; y < image.size.height; ++y) {
      for (int x = 0; x < image.size.width; ++x)
        sum += at(image, {x, y}).g * glm::vec3(x - image.size.width / 2, image.size.height / 2 - y, 10);
    }
    return glm::vec2(sum) / sum.z;
  }

  /// Draws a frame after each of so many even steps.
  HdrImage play(double seconds, int frames) {
    for (int frame = 0; frame < frames; ++frame) {
      scene.advance(seconds / frames);
      view().draw(camera);
    }
    return view().radiance();
  }
};

}  // namespace sconce::test

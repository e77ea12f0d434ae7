#pragma once

#include <cstddef>
#include <span>

#include <sconce/export.hpp>
#include <sconce/node.hpp>
#include <sconce/particles.hpp>

namespace sconce {

/// A source of particles, which the GPU simulates as the scene's time advances. They are left behind in the world when
/// it moves. Hiding its node hides them.
class SCONCE_API Emitter : public Spatial {
 public:
  /// To stop it and let its particles live on, set a rate of 0.
  [[nodiscard]] EmitterDesc desc() const;
  void setDesc(const EmitterDesc& desc) const;

  /// Emits so many at once, from where it is now. One emitter can thus serve every hit of a fight.
  void burst(std::uint32_t count) const;
  /// Copies the host's own, which are drawn until the next such call.
  void setParticles(std::span<const Particle> particles) const;
  /// At least as many as are alive: 0 once all have gone.
  [[nodiscard]] std::size_t particleCount() const;

  /// It multiplies colour, emission and alpha. With an empty handle a particle is a soft disc.
  [[nodiscard]] Texture texture() const;
  void setTexture(const Texture& texture) const;

  /// With its particles. If the node was made for this emitter, it goes too, with what is attached to it.
  void remove() const;
};

}  // namespace sconce

#pragma once

#include <deque>
#include <memory>

#include <sconce/particles.hpp>

#include "core/geometry.hpp"

namespace sconce {

class TextureSource;

inline constexpr std::size_t kMaxParticleKeys = 8;

/// Particles that were born at even intervals. All else about one follows from this, its serial number and its age.
struct ParticleBatch {
  std::uint64_t count = 0;
  std::uint64_t firstSerial = 0;  ///< Among all that the emitter has ever had.
  std::uint64_t firstSlot = 0;    ///< Among those that it has kept batches for.
  double firstBirth = 0, interval = 0;
  Affine place{1}, placeStep{0};  ///< The emitter's at the first birth, and its change from each to the next.
  ParticleMotion motion;
  std::uint32_t seed = 0;
  Aabb bounds;  ///< Of all that their centres can reach.

  /// How many were born at that time or before.
  [[nodiscard]] std::uint64_t bornBy(double time) const;
  void dropFirst(std::uint64_t dropped);
};

/// There are few, so a renderer reads them all in each frame, and no change is logged.
struct EmitterRecord {
  std::uint64_t id = 0;  ///< Never reused; 0 in a free slot.
  bool shown = false;
  ParticleLook look;
  std::shared_ptr<const TextureSource> texture;  ///< May be null.
  std::deque<ParticleBatch> batches;             ///< In order of birth, from the oldest that may be alive.

  std::vector<Particle> given;          ///< By the host.
  Aabb givenBounds;                     ///< With their sizes.
  float givenSpeed = 0, givenNits = 0;  ///< The maximum of each.

  [[nodiscard]] std::uint64_t emittedCount() const {
    return batches.empty() ? 0 : batches.back().firstSlot + batches.back().count - batches.front().firstSlot;
  }
};

}  // namespace sconce

#pragma once

#include <span>

#include "scene/emitter_record.hpp"

namespace sconce::render {

/// The particles of one emitter that a view draws: the last `count` of those that it has emitted, or of the host's.
struct ParticleRun {
  const EmitterRecord* record;
  std::uint32_t emitter;
  bool given;
  std::uint64_t count;
};

/// Shortens the runs until they fit together, by leaving out the oldest. The host's are the newest. Returns how many
/// went.
std::uint64_t keepNewest(std::span<ParticleRun> runs, std::uint64_t budget);

}  // namespace sconce::render

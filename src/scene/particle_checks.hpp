#pragma once

#include <span>

#include <sconce/particles.hpp>

// As checks.hpp, for emitters and particles.

namespace sconce {

inline constexpr std::uint32_t kMaxBurst = 100'000'000;

EmitterDesc accepted(EmitterDesc desc);
void check(std::span<const Particle> particles);

}  // namespace sconce

#pragma once

#include <array>
#include <vector>

#include <sconce/level.hpp>

namespace demo {

/// By door: whether it starts a shortest way to living enemies, seen from its `from` room and from its `to` room.
/// Once no enemy is left, every door but the duds does.
std::vector<std::array<bool, 2>> doorsThatLeadOn(const sconce::Level& level);

}  // namespace demo

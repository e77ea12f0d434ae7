#include "render/passes/particles/particle_budget.hpp"

#include <algorithm>
#include <tuple>

namespace sconce::render {
namespace {

std::uint64_t bornAfter(const ParticleRun& run, double time, double now) {
  if (run.given) return time < now ? run.count : 0;
  const std::deque<ParticleBatch>& batches = run.record->batches;
  const auto later = std::ranges::upper_bound(batches, time, {}, &ParticleBatch::firstBirth);
  if (later == batches.begin()) return run.count;
  const ParticleBatch& batch = *std::prev(later);
  return std::min(batches.back().firstSlot + batches.back().count - batch.firstSlot - batch.bornBy(time), run.count);
}

}  // namespace

std::uint64_t keepNewest(std::span<ParticleRun> runs, std::uint64_t budget) {
  std::uint64_t total = 0;
  for (const ParticleRun& run : runs) total += run.count;
  if (total <= budget) return 0;

  // Too many were born after the first of these times, and few enough after the second.
  double early = std::numeric_limits<double>::max(), late = -early;
  for (const ParticleRun& run : runs) {
    if (run.given) continue;
    const ParticleBatch& last = run.record->batches.back();
    early = std::min(early, run.record->batches.front().firstBirth - 1);
    late = std::max(late, last.firstBirth + last.interval * static_cast<double>(last.count) + 1);
  }
  if (early > late) std::tie(early, late) = std::pair(0, 1);
  const double now = late;
  const auto allAfter = [&](double time) {
    std::uint64_t sum = 0;
    for (const ParticleRun& run : runs) sum += bornAfter(run, time, now);
    return sum;
  };
  constexpr int kHalvings = 36;
  for (int i = 0; i < kHalvings; ++i) {
    const double middle = 0.5 * (early + late);
    (allAfter(middle) > budget ? early : late) = middle;
  }
  // A burst may straddle the budget.
  std::uint64_t spare = budget - allAfter(late);
  for (ParticleRun& run : runs) {
    const std::uint64_t sure = bornAfter(run, late, now), more = std::min(bornAfter(run, early, now) - sure, spare);
    run.count = sure + more;
    spare -= more;
  }
  return total - budget;
}

}  // namespace sconce::render

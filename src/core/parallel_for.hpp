#pragma once

#include <cstddef>
#include <functional>

namespace sconce {

/// Calls `work` with each index below `count`, on as many threads as there are cores, and waits. If calls throw,
/// the exception of the lowest index is rethrown, so the error does not depend on timing. The caller's WorkScope holds
/// for each call.
///
/// Each call has a WorkerPool of its own, so calls may nest and overlap. Work that recurs in every frame keeps a pool.
void parallelFor(std::size_t count, const std::function<void(std::size_t)>& work);

}  // namespace sconce

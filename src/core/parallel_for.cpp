#include "core/parallel_for.hpp"

#include <algorithm>

#include "core/worker_pool.hpp"

namespace sconce {

void parallelFor(std::size_t count, const std::function<void(std::size_t)>& work) {
  WorkerPool pool(std::min<std::size_t>(count, std::thread::hardware_concurrency()));
  pool.run(count, 1, [&](std::size_t index, std::size_t) { work(index); });
}

}  // namespace sconce

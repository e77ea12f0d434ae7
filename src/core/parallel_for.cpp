#include "core/parallel_for.hpp"

#include <algorithm>

#include "core/work_scope.hpp"
#include "core/worker_pool.hpp"

namespace sconce {

void parallelFor(std::size_t count, const std::function<void(std::size_t)>& work) {
  const JobCallback& jobs = WorkScope::jobs();
  const std::stop_token cancel = WorkScope::cancel();
  WorkerPool pool(std::min<std::size_t>(count, std::thread::hardware_concurrency()), jobs);
  pool.run(count, 1, [&](std::size_t index, std::size_t) {
    const WorkScope scope(jobs, cancel);
    WorkScope::throwIfCancelled();
    work(index);
  });
}

}  // namespace sconce

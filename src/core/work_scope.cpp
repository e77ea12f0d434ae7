#include "core/work_scope.hpp"

#include <utility>

namespace sconce {
namespace {

thread_local const WorkScope* innermost = nullptr;

}  // namespace

WorkScope::WorkScope(const JobCallback& jobs, std::stop_token cancel)
    : jobs_(jobs), cancel_(std::move(cancel)), outer_(std::exchange(innermost, this)) {}

WorkScope::~WorkScope() { innermost = outer_; }

const JobCallback& WorkScope::jobs() {
  static const JobCallback kOwnThreads;
  return innermost != nullptr ? innermost->jobs_ : kOwnThreads;
}

std::stop_token WorkScope::cancel() { return innermost != nullptr ? innermost->cancel_ : std::stop_token(); }

void WorkScope::throwIfCancelled() {
  if (innermost != nullptr && innermost->cancel_.stop_requested()) throw Cancelled();
}

}  // namespace sconce

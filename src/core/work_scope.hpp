#pragma once

#include <stop_token>

#include <sconce/jobs.hpp>

namespace sconce {

/// Thrown out of work whose scope has been cancelled. It is no Error, so that nothing takes it for a damaged file.
struct Cancelled {};

/// While it lives, every parallelFor on this thread uses its job system and its stop token.
class WorkScope {
 public:
  /// `jobs` must outlive it. An empty one stands for threads of our own.
  explicit WorkScope(const JobCallback& jobs, std::stop_token cancel = {});
  ~WorkScope();
  WorkScope(const WorkScope&) = delete;
  WorkScope& operator=(const WorkScope&) = delete;

  /// Those of the thread's innermost scope. Both are empty outside any.
  static const JobCallback& jobs();
  static std::stop_token cancel();
  static void throwIfCancelled();

 private:
  const JobCallback& jobs_;
  std::stop_token cancel_;
  const WorkScope* outer_;
};

}  // namespace sconce

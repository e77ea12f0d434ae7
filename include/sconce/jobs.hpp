#pragma once

#include <functional>

namespace sconce {

/// Hands a job to the host's job system, in place of Sconce's own threads. Where it is empty, Sconce starts threads.
///
///     sconce::JobCallback jobs = [&pool](std::function<void()> job) { pool.push(std::move(job)); };
///
/// A job may run on any thread, at once or later. Sconce never waits for one that has not started, so a full or nested
/// job system cannot deadlock, and a job that runs late does nothing. Jobs throw nothing, and must stay on the thread
/// that starts them. The callback is called from any thread, jobs included, and must not throw.
using JobCallback = std::function<void(std::function<void()> job)>;

}  // namespace sconce

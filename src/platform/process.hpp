#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace sconce::platform {

/// There is no exit status: a host that ignores SIGCHLD takes it away.
struct ProgramOutput {
  std::string output, errors;
};

/// Runs the program of that name on PATH until it ends. Nothing if it cannot be started. No argument may hold a space
/// or a quote. The streams pass through temporary files, and std::system_error is thrown if those fail.
std::optional<ProgramOutput> runProgram(const std::string& name, std::span<const std::string> arguments,
                                        std::string_view input);

}  // namespace sconce::platform

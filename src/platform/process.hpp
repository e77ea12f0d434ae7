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

/// Runs the program of that name on PATH until it ends. Nothing if there is none. No argument may hold a space or a
/// quote. Throws std::system_error if it cannot be started, or if the temporary files that carry its streams fail.
std::optional<ProgramOutput> runProgram(const std::string& name, std::span<const std::string> arguments,
                                        std::string_view input);

}  // namespace sconce::platform

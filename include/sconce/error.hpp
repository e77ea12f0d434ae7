#pragma once

#include <functional>
#include <stdexcept>
#include <string>
#include <string_view>

#include <sconce/export.hpp>

namespace sconce {

/// What went wrong, for programs that react to an error as well as show it.
enum class ErrorCode {
  kInvalidArgument,  ///< A value out of range or not finite, or an unknown name.
  kStaleHandle,      ///< A handle is empty, stale or of another scene, or an object has been moved from.
  kBadFile,          ///< A file is missing, malformed, unsupported or cannot be written.
  kNoDevice,         ///< No Vulkan device has what Sconce needs.
  kOutOfMemory,      ///< The device has no room, or a limit of the device was passed.
  kDeviceFault,      ///< The device was lost or the driver failed. Make a new renderer.
  kCancelled,        ///< A load was stopped by LoadOptions::cancel.
};

/// The one way in which Sconce reports failure. `what()` is a single line that names the cause, and the file if
/// there is one. A call that throws leaves the scene as it was. Only std::bad_alloc, and what the host's own callbacks
/// throw, pass through as they are.
class SCONCE_API Error : public std::runtime_error {
 public:
  Error(ErrorCode code, const std::string& message) : std::runtime_error(message), code_(code) {}
  [[nodiscard]] ErrorCode code() const noexcept { return code_; }

 private:
  ErrorCode code_;
};

/// An error is a failure that no call could throw, such as a failed reload or a validation message.
enum class LogLevel { kWarning, kError };

/// Receives one line at a time, on the thread that made the call. Where it is empty, lines go to standard error.
/// It should neither throw nor call Sconce.
using LogCallback = std::function<void(LogLevel, std::string_view)>;

}  // namespace sconce

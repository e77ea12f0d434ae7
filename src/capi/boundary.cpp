#include "capi/boundary.hpp"

#include <cstdio>
#include <new>

namespace sconce::capi {
namespace {

// Of fixed size, so that reporting a lack of memory needs none.
thread_local std::array<char, 2048> lastError{};

sconce_status noted(sconce_status status, const char* message) {
  std::snprintf(lastError.data(), lastError.size(), "%s", message);
  return status;
}

}  // namespace

sconce_status statusOfException() noexcept {
  constexpr std::array kByErrorCode{SCONCE_INVALID_ARGUMENT, SCONCE_STALE_HANDLE,  SCONCE_BAD_FILE,
                                    SCONCE_NO_DEVICE,        SCONCE_OUT_OF_MEMORY, SCONCE_DEVICE_FAULT};
  try {
    throw;
  } catch (const Error& error) {
    return noted(kByErrorCode[static_cast<std::size_t>(error.code())], error.what());
  } catch (const std::bad_alloc&) {
    return noted(SCONCE_OUT_OF_MEMORY, "out of host memory");
  } catch (const std::exception& error) {
    return noted(SCONCE_INTERNAL_ERROR, error.what());
  } catch (...) {
    return noted(SCONCE_INTERNAL_ERROR, "an unknown exception");
  }
}

void reject(const std::string& reason) { throw Error(ErrorCode::kInvalidArgument, reason); }

LogCallback logOf(sconce_log_function function, void* user) {
  if (function == nullptr) return {};
  return [=](LogLevel level, std::string_view line) {
    function(user, level == LogLevel::kError ? 1 : 0, std::string(line).c_str());
  };
}

}  // namespace sconce::capi

const char* sconce_last_error() { return sconce::capi::lastError.data(); }
const char* sconce_version() { return SCONCE_VERSION; }

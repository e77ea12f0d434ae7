// The host's functions, as C++ takes them.

#include <exception>

#include "capi/boundary.hpp"
#include "platform/paths.hpp"

using namespace sconce;
using namespace sconce::capi;

struct sconce_file {
  std::vector<std::uint8_t> bytes;
  std::exception_ptr failure;
};

struct sconce_job {
  std::function<void()> work;
};

ReadCallback capi::readerOf(sconce_read_function function, void* user) {
  if (function == nullptr) return {};
  return [=](const std::filesystem::path& path) {
    sconce_file file;
    const bool found = function(user, platform::toUtf8(path).c_str(), &file) != 0;
    if (file.failure) std::rethrow_exception(file.failure);
    return found ? std::optional(std::move(file.bytes)) : std::nullopt;
  };
}

LogCallback capi::logOf(sconce_log_function function, void* user) {
  if (function == nullptr) return {};
  return [=](LogLevel level, std::string_view line) {
    function(user, level == LogLevel::kError ? 1 : 0, std::string(line).c_str());
  };
}

JobCallback capi::jobsOf(sconce_job_function function, void* user) {
  if (function == nullptr) return {};
  return [=](std::function<void()> work) { function(user, new sconce_job{std::move(work)}); };
}

void sconce_job_run(sconce_job* job) {
  if (job != nullptr) std::unique_ptr<sconce_job>(job)->work();
}

sconce_status sconce_file_append(sconce_file* file, const void* bytes, size_t count) try {
  const std::span piece = arrayOf(static_cast<const std::uint8_t*>(bytes), count, "the array of a file's bytes");
  std::vector<std::uint8_t>& whole = required(file, "the file")->bytes;
  whole.insert(whole.end(), piece.begin(), piece.end());
  return SCONCE_OK;
} catch (...) {
  if (file != nullptr) file->failure = std::current_exception();
  return statusOfException();
}

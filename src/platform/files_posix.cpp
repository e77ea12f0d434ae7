#if !defined(_WIN32)

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>

#include "platform/files.hpp"

namespace sconce::platform {
namespace {

namespace fs = std::filesystem;

class Descriptor {
 public:
  explicit Descriptor(int number) : number_(number) {}
  ~Descriptor() {
    if (number_ >= 0) ::close(number_);
  }
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;

  [[nodiscard]] int number() const { return number_; }

 private:
  int number_;
};

std::error_code lastError() { return {errno, std::generic_category()}; }

bool writeAll(int file, std::span<const std::uint8_t> bytes) {
  while (!bytes.empty()) {
    const ssize_t written = ::write(file, bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) return false;
    if (written > 0) bytes = bytes.subspan(static_cast<std::size_t>(written));
  }
  return ::fsync(file) == 0 || errno == EINVAL;
}

/// Returns the new file's descriptor, or -1.
int createBeside(const fs::path& target, fs::path& created) {
  static std::atomic<unsigned> serial;
  while (true) {
    created = target.parent_path() / (".sconce-" + std::to_string(::getpid()) + "-" + std::to_string(serial++));
    const int number = ::open(created.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (number >= 0 || errno != EEXIST) return number;
  }
}

}  // namespace

FileStatus statusOf(const fs::path& path, std::error_code& error) {
  using enum FileStatus::Kind;
  struct stat status {};
  error = ::stat(path.c_str(), &status) == 0 ? std::error_code() : lastError();
  if (error) return {};
  const FileStatus::Kind special = S_ISDIR(status.st_mode) ? kFolder : kOther;
  return {S_ISREG(status.st_mode) ? kRegular : special, static_cast<std::uint64_t>(status.st_size),
          fs::last_write_time(path, error).time_since_epoch().count()};
}

fs::path resolved(const fs::path& path) {
  std::error_code ignored;
  return fs::weakly_canonical(fs::absolute(path, ignored), ignored);
}

bool isReadable(const fs::path& file) { return ::access(file.c_str(), R_OK) == 0; }

std::error_code checkWritable(const fs::path& path) {
  return ::access(path.c_str(), W_OK) == 0 ? std::error_code() : lastError();
}

std::size_t readStart(const fs::path& file, std::span<std::uint8_t> bytes, std::error_code& error) {
  const Descriptor opened(::open(file.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC));
  error = opened.number() < 0 ? lastError() : std::error_code();
  std::size_t done = 0;
  while (!error && done < bytes.size()) {
    const ssize_t got = ::read(opened.number(), bytes.data() + done, bytes.size() - done);
    if (got == 0) break;
    if (got < 0 && errno != EINTR) error = lastError();
    if (got > 0) done += static_cast<std::size_t>(got);
  }
  return done;
}

std::error_code replaceFile(const fs::path& file, std::span<const std::uint8_t> bytes) {
  fs::path target = file;
  struct stat status {};
  const bool exists = ::stat(file.c_str(), &status) == 0;
  if (exists) {
    std::error_code error = checkWritable(file);
    if (!error) target = fs::canonical(file, error);
    if (error) return error;
  }

  fs::path temporary;
  const Descriptor draft(createBeside(target, temporary));
  if (draft.number() < 0) return lastError();
  if (exists) ::fchmod(draft.number(), status.st_mode & 0777U);
  if (writeAll(draft.number(), bytes) && ::rename(temporary.c_str(), target.c_str()) == 0) return {};
  const std::error_code cause = lastError();
  ::unlink(temporary.c_str());
  return cause;
}

}  // namespace sconce::platform

#endif

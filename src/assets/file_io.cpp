#include "assets/file_io.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <system_error>

#include <sconce/error.hpp>

#include "assets/limits.hpp"
#include "assets/text.hpp"

namespace sconce {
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

[[noreturn]] void failWithErrno(const fs::path& path, const char* action) {
  const int code = errno;
  failForFile(path, action + (": " + std::generic_category().message(code)));
}

void requireRegular(const fs::path& path, const struct stat& status) {
  if (S_ISDIR(status.st_mode)) failForFile(path, "is a folder, not a file");
  if (!S_ISREG(status.st_mode)) failForFile(path, "is not a regular file");
}

bool writeAll(int file, ByteSpan bytes) {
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

void failForFile(const fs::path& path, const std::string& cause) {
  throw Error(ErrorCode::kBadFile, printable(path.string()) + ": " + cause);
}

FileStart readFileStart(const fs::path& path, std::uint64_t count) {
  struct stat status {};
  if (::stat(path.c_str(), &status) != 0) failWithErrno(path, "cannot be read");
  requireRegular(path, status);
  const Descriptor file(::open(path.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC));
  if (file.number() < 0) failWithErrno(path, "cannot be read");

  const auto size = static_cast<std::uint64_t>(status.st_size);
  FileStart start{Bytes(std::min(count, size)), size};
  for (std::size_t done = 0; done < start.bytes.size();) {
    const ssize_t got = ::read(file.number(), start.bytes.data() + done, start.bytes.size() - done);
    if (got == 0) failForFile(path, "shrank while it was being read");
    if (got < 0 && errno != EINTR) failWithErrno(path, "cannot be read");
    if (got > 0) done += static_cast<std::size_t>(got);
  }
  return start;
}

Bytes readFile(const fs::path& path, std::uint64_t limitBytes, const ReadCallback& read) {
  std::optional<Bytes> given = read ? read(path) : std::nullopt;
  if (read && !given) failForFile(path, "cannot be read: the read callback has no such file");
  const std::uint64_t size = given ? given->size() : readFileStart(path, 0).fileSize;
  limits::checkBytes(size, limitBytes, printable(path.string()) + ": the file's size");
  return given ? std::move(*given) : readFileStart(path, size).bytes;
}

void replaceFile(const fs::path& path, ByteSpan bytes) {
  fs::path target = path;
  struct stat status {};
  const bool exists = ::stat(path.c_str(), &status) == 0;
  if (exists) {
    requireRegular(path, status);
    if (::access(path.c_str(), W_OK) != 0) failWithErrno(path, "cannot be written");
    // A symbolic link stays one.
    std::error_code error;
    target = fs::canonical(path, error);
    if (error) failForFile(path, "cannot be written: " + error.message());
  }

  fs::path temporary;
  const Descriptor file(createBeside(target, temporary));
  if (file.number() < 0) failWithErrno(path, "cannot be written");
  if (exists) ::fchmod(file.number(), status.st_mode & 0777U);
  if (writeAll(file.number(), bytes) && ::rename(temporary.c_str(), target.c_str()) == 0) return;
  const int cause = errno;
  ::unlink(temporary.c_str());
  errno = cause;
  failWithErrno(path, "cannot be written");
}

}  // namespace sconce

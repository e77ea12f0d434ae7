#include "assets/file_io.hpp"

#include <sconce/error.hpp>

#include "assets/limits.hpp"
#include "assets/text.hpp"
#include "platform/files.hpp"
#include "platform/paths.hpp"

namespace sconce {
namespace {

namespace fs = std::filesystem;

void requireRegular(const fs::path& path, const platform::FileStatus& status) {
  if (status.kind == platform::FileStatus::Kind::kFolder) failForFile(path, "is a folder, not a file");
  if (status.kind == platform::FileStatus::Kind::kOther) failForFile(path, "is not a regular file");
}

}  // namespace

void failForFile(const fs::path& path, const std::string& cause) {
  throw Error(ErrorCode::kBadFile, printable(platform::toUtf8(path)) + ": " + cause);
}

FileStart readFileStart(const fs::path& path, std::uint64_t count) {
  std::error_code error;
  const platform::FileStatus status = platform::statusOf(path, error);
  requireRegular(path, status);
  FileStart start{Bytes(std::min(count, status.size)), status.size};
  const std::size_t got = error ? 0 : platform::readStart(path, start.bytes, error);
  if (error) failForFile(path, "cannot be read: " + error.message());
  if (got < start.bytes.size()) failForFile(path, "shrank while it was being read");
  return start;
}

Bytes readFile(const fs::path& path, std::uint64_t limitBytes, const ReadCallback& read) {
  std::optional<Bytes> given = read ? read(platform::withSlashes(path)) : std::nullopt;
  if (read && !given) failForFile(path, "cannot be read: the read callback has no such file");
  const std::uint64_t size = given ? given->size() : readFileStart(path, 0).fileSize;
  limits::checkBytes(size, limitBytes, printable(platform::toUtf8(path)) + ": the file's size");
  return given ? std::move(*given) : readFileStart(path, size).bytes;
}

void replaceFile(const fs::path& path, ByteSpan bytes) {
  requireRegular(path, platform::statusOf(path));
  if (const std::error_code error = platform::replaceFile(path, bytes))
    failForFile(path, "cannot be written: " + error.message());
}

}  // namespace sconce

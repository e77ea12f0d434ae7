#if defined(_WIN32)

#include <algorithm>
#include <array>
#include <atomic>

#include "platform/files.hpp"
#include "platform/paths.hpp"
#include "platform/win32.hpp"

namespace sconce::platform {
namespace {

namespace fs = std::filesystem;

/// ReadFile and WriteFile count in 32 bits.
constexpr std::size_t kMaxChunkBytes = std::size_t{1} << 30U;

/// std::system_category words its messages in the ANSI code page.
class Win32Category : public std::error_category {
 public:
  [[nodiscard]] const char* name() const noexcept override { return "win32"; }
  [[nodiscard]] std::string message(int code) const override {
    std::array<wchar_t, 512> text{};
    FormatMessageW(FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS | FORMAT_MESSAGE_MAX_WIDTH_MASK, nullptr,
                   code, 0, text.data(), static_cast<DWORD>(text.size()), nullptr);
    const std::string line = toUtf8(text.data());
    return line.empty() ? "error " + std::to_string(code) : line.substr(0, line.find_last_not_of(". \r\n") + 1);
  }
};

/// A folder too.
OwnedHandle openExisting(const fs::path& path, DWORD access) {
  return openFile(path.c_str(), access, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS);
}

/// Empty on a file system that cannot tell, as some RAM disks cannot.
fs::path finalPathOf(HANDLE file) {
  std::wstring name(GetFinalPathNameByHandleW(file, nullptr, 0, 0), 0);
  const DWORD length = GetFinalPathNameByHandleW(file, name.data(), static_cast<DWORD>(name.size()), 0);
  if (length == 0 || length >= name.size()) return {};
  name.resize(length);
  // <filesystem> does not know these prefixes.
  if (name.starts_with(LR"(\\?\UNC\)")) return L'\\' + name.substr(7);
  return name.starts_with(LR"(\\?\)") ? name.substr(4) : name;
}

bool writeAll(HANDLE file, std::span<const std::uint8_t> bytes) {
  for (DWORD written = 0; !bytes.empty(); bytes = bytes.subspan(written)) {
    const auto count = static_cast<DWORD>(std::min(bytes.size(), kMaxChunkBytes));
    if (!WriteFile(file, bytes.data(), count, &written, nullptr)) return false;
  }
  return FlushFileBuffers(file);
}

OwnedHandle createBeside(const fs::path& target, fs::path& created) {
  static std::atomic<unsigned> serial;
  while (true) {
    created = target.parent_path() /
              (L".sconce-" + std::to_wstring(GetCurrentProcessId()) + L"-" + std::to_wstring(serial++));
    OwnedHandle file = openFile(created.c_str(), GENERIC_WRITE, CREATE_NEW);
    if (file || GetLastError() != ERROR_FILE_EXISTS) return file;
  }
}

/// An open file cannot be replaced, and virus scanners open each new one for a moment.
bool moveOver(const fs::path& from, const fs::path& to) {
  constexpr DWORD kTries = 10, kPauseMs = 50;
  for (DWORD tried = 1; !MoveFileExW(from.c_str(), to.c_str(), MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH);
       ++tried) {
    const DWORD cause = GetLastError();
    if (tried == kTries || (cause != ERROR_ACCESS_DENIED && cause != ERROR_SHARING_VIOLATION)) return false;
    Sleep(kPauseMs);
  }
  return true;
}

}  // namespace

std::error_code lastError() {
  const auto code = static_cast<int>(GetLastError());
  static const Win32Category kCategory;
  return {code, kCategory};
}

FileStatus statusOf(const fs::path& path, std::error_code& error) {
  using enum FileStatus::Kind;
  const OwnedHandle file = openExisting(path, 0);
  error = file ? std::error_code() : lastError();
  if (error) return {};
  // Names such as CON and NUL are devices in every folder.
  BY_HANDLE_FILE_INFORMATION info{};
  if (GetFileType(file.get()) != FILE_TYPE_DISK || !GetFileInformationByHandle(file.get(), &info)) return {kOther};
  const auto joined = [](std::uint64_t high, DWORD low) { return (high << 32U) | low; };
  return {(info.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) != 0 ? kFolder : kRegular,
          joined(info.nFileSizeHigh, info.nFileSizeLow),
          static_cast<std::int64_t>(joined(info.ftLastWriteTime.dwHighDateTime, info.ftLastWriteTime.dwLowDateTime))};
}

fs::path resolved(const fs::path& path) {
  std::error_code ignored;
  // Windows too takes ".." away before it follows any link.
  fs::path whole = fs::absolute(path, ignored).lexically_normal();
  for (fs::path start = whole; start.has_relative_path(); start = start.parent_path()) {
    const OwnedHandle file = openExisting(start, 0);
    if (!file) continue;
    const fs::path real = finalPathOf(file.get());
    if (real.empty()) break;
    return start == whole ? real : real / whole.lexically_relative(start);
  }
  return whole;
}

bool isReadable(const fs::path& file) { return openExisting(file, GENERIC_READ) != nullptr; }

std::error_code checkWritable(const fs::path& path) {
  const DWORD attributes = GetFileAttributesW(path.c_str());
  if (attributes == INVALID_FILE_ATTRIBUTES) return lastError();
  // On a folder the attribute means something else.
  const bool readOnly = (attributes & (FILE_ATTRIBUTE_READONLY | FILE_ATTRIBUTE_DIRECTORY)) == FILE_ATTRIBUTE_READONLY;
  return readOnly ? std::make_error_code(std::errc::permission_denied) : std::error_code();
}

std::size_t readStart(const fs::path& file, std::span<std::uint8_t> bytes, std::error_code& error) {
  const OwnedHandle opened = openExisting(file, GENERIC_READ);
  error = opened ? std::error_code() : lastError();
  std::size_t done = 0;
  for (DWORD got = 1; !error && got > 0 && done < bytes.size(); done += got) {
    const auto count = static_cast<DWORD>(std::min(bytes.size() - done, kMaxChunkBytes));
    if (!ReadFile(opened.get(), bytes.data() + done, count, &got, nullptr)) error = lastError();
  }
  return done;
}

std::error_code replaceFile(const fs::path& file, std::span<const std::uint8_t> bytes) {
  const bool exists = statusOf(file).kind != FileStatus::Kind::kMissing;
  if (const std::error_code error = checkWritable(file); error && exists) return error;
  const fs::path target = exists ? resolved(file) : file;

  fs::path temporary;
  OwnedHandle draft = createBeside(target, temporary);
  if (!draft) return lastError();
  std::error_code error = writeAll(draft.get(), bytes) ? std::error_code() : lastError();
  draft.reset();
  if (!error && !moveOver(temporary, target)) error = lastError();
  if (error) DeleteFileW(temporary.c_str());
  return error;
}

}  // namespace sconce::platform

#endif

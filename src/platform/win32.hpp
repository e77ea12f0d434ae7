#pragma once

#include <windows.h>

#include <memory>
#include <system_error>

// What the Windows halves of this folder share. No header that others include may include it: <windows.h> takes names
// such as `near` and `far` for macros.

namespace sconce::platform {

struct HandleCloser {
  void operator()(HANDLE handle) const { CloseHandle(handle); }
};
using OwnedHandle = std::unique_ptr<void, HandleCloser>;

/// Null if it fails. It never keeps another program from writing, renaming or deleting the file.
inline OwnedHandle openFile(const wchar_t* name, DWORD access, DWORD disposition, DWORD flags = 0) {
  constexpr DWORD kShareAll = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;
  HANDLE handle = CreateFileW(name, access, kShareAll, nullptr, disposition, flags, nullptr);
  return OwnedHandle(handle == INVALID_HANDLE_VALUE ? nullptr : handle);
}

/// GetLastError, with its message in UTF-8.
std::error_code lastError();

}  // namespace sconce::platform

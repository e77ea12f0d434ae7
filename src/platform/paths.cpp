#include "platform/paths.hpp"

#if defined(_WIN32)
#include <windows.h>

#include <algorithm>
#endif

namespace sconce::platform {

#if defined(_WIN32)

std::string toUtf8(const std::filesystem::path& path) {
  const std::wstring& wide = path.native();
  std::string text(3 * wide.size(), 0);
  text.resize(WideCharToMultiByte(CP_UTF8, 0, wide.data(), static_cast<int>(wide.size()), text.data(),
                                  static_cast<int>(text.size()), nullptr, nullptr));
  return text;
}

std::filesystem::path toPath(std::string_view utf8) {
  std::wstring wide(utf8.size(), 0);
  wide.resize(MultiByteToWideChar(CP_UTF8, 0, utf8.data(), static_cast<int>(utf8.size()), wide.data(),
                                  static_cast<int>(wide.size())));
  return wide;
}

std::filesystem::path withSlashes(const std::filesystem::path& path) {
  std::wstring wide = path.native();
  std::ranges::replace(wide, L'\\', L'/');
  return wide;
}

#else

std::string toUtf8(const std::filesystem::path& path) { return path.native(); }

std::filesystem::path toPath(std::string_view utf8) { return utf8; }

std::filesystem::path withSlashes(const std::filesystem::path& path) { return path; }

#endif

}  // namespace sconce::platform

#pragma once

#include <filesystem>
#include <string>
#include <string_view>

// All text is UTF-8. On Windows `path(text)` takes it for the ANSI code page (MSVC) or for Latin-1 (MinGW's GCC 12),
// and MSVC's `path.string()` gives that code page, which is UTF-8 only in Sconce's own programs.

namespace sconce::platform {

/// On Windows, whatever is not Unicode becomes U+FFFD. Elsewhere the bytes stay as they are.
std::string toUtf8(const std::filesystem::path& path);
std::filesystem::path toPath(std::string_view utf8);

/// With "/" as the separator on every system, as in the names in an archive.
std::filesystem::path withSlashes(const std::filesystem::path& path);

}  // namespace sconce::platform

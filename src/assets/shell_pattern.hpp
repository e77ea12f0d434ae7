#pragma once

#include <string_view>

namespace sconce {

/// As POSIX's fnmatch does, which Windows lacks, for UTF-8 and in any case: `*`, `?`, sets such as `[a-f]`, `[!0-9]`
/// and `[[:digit:]]`, and a backslash before what is meant as it stands.
bool matchesShellPattern(std::string_view name, std::string_view pattern);

}  // namespace sconce

#pragma once

#include <string>

namespace sconce::platform {

/// The file of a font for user interfaces: Segoe UI on Windows, and elsewhere Inter or the nearest to it. Empty if
/// there is none.
std::string findFontFile();

}  // namespace sconce::platform

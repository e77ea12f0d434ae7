#pragma once

#include <string>
#include <string_view>

namespace sconce::gltf {

/// Equal for UTF-8 names that Windows or macOS takes for the same file: it is in lower case, with each accent apart
/// from its letter.
std::string foldedName(std::string_view name);

}  // namespace sconce::gltf

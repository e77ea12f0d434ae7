#pragma once

#include <string>
#include <string_view>

namespace sconce::gltf {

/// Equal for UTF-8 names that Windows or macOS takes for the same file: it is in lower case, with each accent apart
/// from its letter. It knows the letters of European languages, and Japanese and Korean syllables.
std::u32string foldedName(std::string_view name);

}  // namespace sconce::gltf

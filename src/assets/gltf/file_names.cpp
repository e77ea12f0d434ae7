#include "assets/gltf/file_names.hpp"

#include <utf8proc.h>

#include <cstdlib>
#include <memory>

#include "assets/text.hpp"

namespace sconce::gltf {

std::string foldedName(std::string_view name) {
  std::string text = repairUtf8(name);
  utf8proc_uint8_t* folded = nullptr;
  const utf8proc_ssize_t length =
      utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), &folded,
                   static_cast<utf8proc_option_t>(UTF8PROC_CASEFOLD | UTF8PROC_DECOMPOSE));
  const std::unique_ptr<utf8proc_uint8_t, decltype(&std::free)> owner(folded, std::free);
  if (length >= 0) text.assign(folded, folded + length);
  return text;
}

}  // namespace sconce::gltf

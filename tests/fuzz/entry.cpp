#include "fuzzing.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  try {
    sconce::fuzzing::exercise({data, size});
  } catch (const sconce::Error& error) {
    const std::string_view message = error.what();
    sconce::fuzzing::require(message.find('\n') == std::string_view::npos, "a refusal takes more than one line");
  }
  return 0;
}

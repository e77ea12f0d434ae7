#include "gpu/loader.hpp"

#include <string>

#include <sconce/error.hpp>

#include "platform/vulkan_library.hpp"

namespace sconce::gpu {
namespace {

[[noreturn]] void refuseLoader(const std::string& cause) {
  throw Error(ErrorCode::kNoDevice, "no Vulkan driver: " + std::string(platform::kVulkanLibrary) + " " + cause +
                                        "; install or update your GPU's driver");
}

bool findEntryPoints() {
  void* const library = platform::openVulkanLibrary();
  if (library == nullptr) refuseLoader("cannot be loaded");
  const auto find = [&]<class Function>(Function& function, const char* name) {
    function = reinterpret_cast<Function>(platform::functionIn(library, name));
    if (function == nullptr) refuseLoader("is older than Vulkan 1.3, and lacks " + std::string(name));
  };
#define SCONCE_FIND(name) find(name, #name);
  SCONCE_VULKAN_FUNCTIONS(SCONCE_FIND)
#undef SCONCE_FIND
  return true;
}

}  // namespace

void loadVulkan() { [[maybe_unused]] static const bool kFound = findEntryPoints(); }

}  // namespace sconce::gpu

#include "platform/vulkan_library.hpp"

#if defined(_WIN32)
#include <windows.h>
#else
#include <dlfcn.h>
#endif

namespace sconce::platform {

#if defined(_WIN32)

void* openVulkanLibrary() { return LoadLibraryA(kVulkanLibrary); }

AnyFunction functionIn(void* library, const char* name) {
  return reinterpret_cast<AnyFunction>(GetProcAddress(static_cast<HMODULE>(library), name));
}

#else

void* openVulkanLibrary() { return dlopen(kVulkanLibrary, RTLD_NOW | RTLD_LOCAL); }

AnyFunction functionIn(void* library, const char* name) { return reinterpret_cast<AnyFunction>(dlsym(library, name)); }

#endif

}  // namespace sconce::platform

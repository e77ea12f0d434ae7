#pragma once

namespace sconce::platform {

#if defined(_WIN32)
inline constexpr const char* kVulkanLibrary = "vulkan-1.dll";
#else
inline constexpr const char* kVulkanLibrary = "libvulkan.so.1";
#endif

/// Null if it cannot be loaded. It stays loaded.
void* openVulkanLibrary();

using AnyFunction = void (*)();
/// Null if the library lacks it.
AnyFunction functionIn(void* library, const char* name);

}  // namespace sconce::platform

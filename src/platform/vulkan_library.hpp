#pragma once

namespace sconce::platform {

#if defined(_WIN32)
inline constexpr const char* kVulkanLibrary = "vulkan-1.dll";
inline constexpr const char* kSystemName = "Windows";
#else
inline constexpr const char* kVulkanLibrary = "libvulkan.so.1";
inline constexpr const char* kSystemName = "Linux";
#endif

/// Null if it cannot be loaded. It stays loaded.
void* openVulkanLibrary();

using AnyFunction = void (*)();
/// Null if the library lacks it.
AnyFunction functionIn(void* library, const char* name);

}  // namespace sconce::platform

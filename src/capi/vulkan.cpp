#include <sconce/c/vulkan.h>

#include <sconce/vulkan_interop.hpp>

#include "capi/drawing.hpp"

using namespace sconce;
using namespace sconce::capi;

namespace {

constexpr std::array kFeatureBits{
    std::pair(SCONCE_FEATURE_DESCRIPTOR_INDEXING, &OptionalFeatures::descriptorIndexing),
    std::pair(SCONCE_FEATURE_INT64_ATOMICS, &OptionalFeatures::int64Atomics),
    std::pair(SCONCE_FEATURE_BLOCK_COMPRESSION, &OptionalFeatures::blockCompression),
    std::pair(SCONCE_FEATURE_SUBGROUP_SIZE_CONTROL, &OptionalFeatures::subgroupSizeControl),
    std::pair(SCONCE_FEATURE_DEBUG_UTILS, &OptionalFeatures::debugUtils)};

HostImage hostImageOf(const sconce_host_image& i) { return {i.image, i.format, i.extent, i.before, i.after}; }
sconce_lent_image lentImageToC(const LentImage& i) { return {i.image, i.view, i.format, i.layout}; }

}  // namespace

sconce_status sconce_missing_capabilities(VkPhysicalDevice device, const char** names) {
  return attempt([&] {
    // Not a string: MinGW frees a thread's storage before it runs the destructors.
    thread_local std::array<char, 2048> missing;
    missing.fill(0);
    missingCapabilities(required(device, "the physical device")).copy(missing.data(), missing.size() - 1);
    out(names) = missing.data();
  });
}

const char* sconce_required_device_extension(size_t index) {
  const char* name = nullptr;
  attempt([&] { name = index < requiredDeviceExtensions().size() ? requiredDeviceExtensions()[index] : nullptr; });
  return name;
}

sconce_status sconce_enable_required_features(VkPhysicalDeviceFeatures* core,
                                              VkPhysicalDeviceVulkan12Features* vulkan12,
                                              VkPhysicalDeviceVulkan13Features* vulkan13) {
  return attempt([&] { enableRequiredFeatures(out(core), out(vulkan12), out(vulkan13)); });
}

sconce_status sconce_enable_optional_features(VkPhysicalDevice device, VkPhysicalDeviceFeatures* core,
                                              VkPhysicalDeviceVulkan12Features* vulkan12,
                                              VkPhysicalDeviceVulkan13Features* vulkan13, uint32_t* features) {
  return attempt([&] {
    out(features) = 0;
    const OptionalFeatures found =
        enableOptionalFeatures(required(device, "the physical device"), out(core), out(vulkan12), out(vulkan13));
    for (const auto& [bit, member] : kFeatureBits) *features |= found.*member ? bit : 0;
  });
}

void sconce_host_device_defaults(sconce_host_device* device, size_t size) { writeSized(device, size, {}); }

HostDevice capi::hostDeviceOf(const sconce_host_device* given) {
  const sconce_host_device d = readSized(given, sconce_host_device_defaults);
  HostDevice host{d.instance, d.physical_device, d.device, d.queue, d.queue_family};
  for (const auto& [bit, member] : kFeatureBits) host.features.*member = (d.features & bit) != 0;
  if (d.lock_queue != nullptr) host.lockQueue = std::bind_front(d.lock_queue, d.user);
  if (d.unlock_queue != nullptr) host.unlockQueue = std::bind_front(d.unlock_queue, d.user);
  return host;
}

void sconce_host_target_defaults(sconce_host_target* target, size_t size) {
  const HostImage i;
  const sconce_host_image none{i.image, i.format, i.extent, i.before, i.after};
  writeSized(target, size, {0, none, none, none, none, none});
}

sconce_status sconce_view_copy_to_host(sconce_view* view, const sconce_host_target* target) {
  return withView(view, [&](View& v) {
    const sconce_host_target t = readSized(target, sconce_host_target_defaults);
    copyToHost(v, {hostImageOf(t.color), hostImageOf(t.depth), t.offset, t.wait, t.signal, hostImageOf(t.radiance),
                   hostImageOf(t.motion), hostImageOf(t.exposure)});
  });
}

sconce_status sconce_camera_clip_from_world(sconce_scene* scene, sconce_handle camera, int32_t width, int32_t height,
                                            float* matrix) {
  return withObject(scene, camera, [&](const Camera& c) { writeMatrix(clipFromWorld(c, {width, height}), matrix); });
}

sconce_status sconce_view_keep_motion(sconce_view* view, int keep) {
  return withView(view, [&](View& v) { keepMotion(v, keep != 0); });
}

sconce_status sconce_view_set_host_pass(sconce_view* view, sconce_pass_function pass, void* user) {
  return withView(view, [&](View& v) {
    if (pass == nullptr) return setHostPass(v, {});
    setHostPass(v, [=](const HostFrame& f) {
      const sconce_host_frame frame{
          f.commands, f.extent,     lentImageToC(f.radiance), lentImageToC(f.depth), lentImageToC(f.motion),
          f.exposure, toC(f.jitter)};
      pass(user, &frame);
    });
  });
}

/* The host's own Vulkan device and images. It is the only C header with Vulkan's types, and the only one that
 * <sconce/sconce.h> leaves out. */
#ifndef SCONCE_C_VULKAN_H
#define SCONCE_C_VULKAN_H

#include <sconce/c/renderer.h>
#include <vulkan/vulkan_core.h>

/* NOLINTBEGIN(modernize-use-using) */
SCONCE_BEGIN_C

/* What a device lacks for Sconce; empty if it will do. It holds until this thread next asks. */
sconce_status sconce_missing_capabilities(VkPhysicalDevice device, const char** names);
/* Lists the extensions to enable on the device: null from the first index beyond them. */
const char* sconce_required_device_extension(size_t index);

/* Bits for what Sconce uses if a device was made with it. The last belongs to the instance, and is for the host to set.
 */
enum {
  SCONCE_FEATURE_DESCRIPTOR_INDEXING = 1,
  SCONCE_FEATURE_INT64_ATOMICS = 2,
  SCONCE_FEATURE_BLOCK_COMPRESSION = 4,
  SCONCE_FEATURE_DEBUG_UTILS = 8,
  SCONCE_FEATURE_SUBGROUP_SIZE_CONTROL = 16
};

/* These turn features on, and leave the rest as it is. `features` gets the bits of those that the device has. */
sconce_status sconce_enable_required_features(VkPhysicalDeviceFeatures* core,
                                              VkPhysicalDeviceVulkan12Features* vulkan12,
                                              VkPhysicalDeviceVulkan13Features* vulkan13);
sconce_status sconce_enable_optional_features(VkPhysicalDevice device, VkPhysicalDeviceFeatures* core,
                                              VkPhysicalDeviceVulkan12Features* vulkan12,
                                              VkPhysicalDeviceVulkan13Features* vulkan13, uint32_t* features);

/* A Vulkan 1.3 device, made with the above, for a sconce_host. It must outlive the renderer and its views. */
typedef struct sconce_host_device {
  size_t size;
  VkInstance instance;
  VkPhysicalDevice physical_device;
  VkDevice device;
  VkQueue queue;
  uint32_t queue_family;
  uint32_t features; /* SCONCE_FEATURE_ bits. */
  /* Both or neither. Each use of the queue comes between the two, on one thread and never nested. */
  void (*lock_queue)(void* user);
  void (*unlock_queue)(void* user);
  void* user;
} sconce_host_device;
void sconce_host_device_defaults(sconce_host_device* device, size_t size);

/* A 2D image with one sample and VK_IMAGE_USAGE_TRANSFER_DST_BIT. */
typedef struct sconce_host_image {
  VkImage image; /* Null: it is not wanted. */
  VkFormat format;
  VkExtent2D extent;
  VkImageLayout before, after;
} sconce_host_image;

/* HostTarget in <sconce/vulkan_interop.hpp> has the formats of these images, and what they get. */
typedef struct sconce_host_target {
  size_t size;
  sconce_host_image color, depth, radiance, motion, exposure;
  VkOffset2D offset;        /* Of the view's top left corner in the images. */
  VkSemaphore wait, signal; /* Binary, or null. */
} sconce_host_target;
void sconce_host_target_defaults(sconce_host_target* target, size_t size);

/* Submits a copy of the view's last frame, and returns without waiting. */
sconce_status sconce_view_copy_to_host(sconce_view* view, const sconce_host_target* target);
/* The matrix that matches that depth, which is reversed, for the host's own draws. */
sconce_status sconce_camera_clip_from_world(sconce_scene* scene, sconce_handle camera, int32_t width, int32_t height,
                                            float* matrix);
/* Whether the view's frames write their motion vectors. Off at first. */
sconce_status sconce_view_keep_motion(sconce_view* view, int keep);

/* One of Sconce's images, lent for the length of a pass. It must be left in its layout. */
typedef struct sconce_lent_image {
  VkImage image;
  VkImageView view;
  VkFormat format;
  VkImageLayout layout;
} sconce_lent_image;

/* What a host's pass works with. Sconce fills it, and later versions may add to its end. */
typedef struct sconce_host_frame {
  VkCommandBuffer commands; /* Outside any render pass, with a full barrier before and after. */
  VkExtent2D extent;
  sconce_lent_image radiance;      /* To change in place. */
  sconce_lent_image depth, motion; /* To sample. The second is null unless the view keeps motion. */
  VkBuffer exposure;               /* Its first float is the factor from nits to exposed light. */
  sconce_vec2 jitter;
} sconce_host_frame;

/* It is called inside sconce_view_draw, after anti-aliasing and before bloom and tone mapping, and must not call
 * Sconce. */
typedef void (*sconce_pass_function)(void* user, const sconce_host_frame* frame);
/* A null function takes it off. */
sconce_status sconce_view_set_host_pass(sconce_view* view, sconce_pass_function pass, void* user);

SCONCE_END_C
/* NOLINTEND(modernize-use-using) */

#endif

#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include <vulkan/vulkan_core.h>

#include <sconce/export.hpp>
#include <sconce/renderer.hpp>
#include <sconce/state_pointer.hpp>

// The only C++ header with Vulkan's types. <sconce/sconce.hpp> leaves it out.

namespace sconce {

/// The instance to make a window's surface with. It lives as long as the renderer, its views or its presenters.
[[nodiscard]] SCONCE_API VkInstance vulkanInstance(const Renderer& renderer);

/// What a device lacks for Sconce, as a list of names; empty if it will do.
[[nodiscard]] SCONCE_API std::string missingCapabilities(VkPhysicalDevice device);
/// To enable on the device. The names are valid for the life of the program.
[[nodiscard]] SCONCE_API std::vector<const char*> requiredDeviceExtensions();
/// Turns on what Sconce needs, and leaves the rest as it is.
SCONCE_API void enableRequiredFeatures(VkPhysicalDeviceFeatures& core, VkPhysicalDeviceVulkan12Features& vulkan12,
                                       VkPhysicalDeviceVulkan13Features& vulkan13);

/// What Sconce uses if a device was made with it. It draws the same picture without, but more slowly.
struct OptionalFeatures {
  /// Textures stay images of their own, in one heap. Without it they are tiled into an atlas.
  bool descriptorIndexing = false;
  bool int64Atomics = false;  ///< On buffers. The rasteriser in compute needs them.
  /// The instance has VK_EXT_debug_utils: passes get labels and objects names, for RenderDoc and Nsight.
  bool debugUtils = false;
  bool blockCompression = false;     ///< The BC formats. Without them textures take four to eight times the memory.
  bool subgroupSizeControl = false;  ///< AMD's GPUs then compute in waves of 32, not 64.
};

/// Turns on those that the device has, and leaves the rest as it is. Give the result to HostDevice::features.
/// `debugUtils` belongs to the instance, and is for the caller to set.
[[nodiscard]] SCONCE_API OptionalFeatures enableOptionalFeatures(VkPhysicalDevice device,
                                                                 VkPhysicalDeviceFeatures& core,
                                                                 VkPhysicalDeviceVulkan12Features& vulkan12,
                                                                 VkPhysicalDeviceVulkan13Features& vulkan13);

/// The host's own Vulkan 1.3 device, made with the extensions and features above, for RendererOptions::hostDevice.
/// It must outlive the renderer and its views. Sconce submits to the queue, and may wait for it, inside their calls
/// and destructors and at no other time, so no other thread may use the queue meanwhile, unless there is a lock.
struct HostDevice {
  VkInstance instance = VK_NULL_HANDLE;
  VkPhysicalDevice physicalDevice = VK_NULL_HANDLE;
  VkDevice device = VK_NULL_HANDLE;
  VkQueue queue = VK_NULL_HANDLE;
  std::uint32_t queueFamily = 0;   ///< It must draw, compute and keep time.
  OptionalFeatures features = {};  ///< Those that the device was made with.
  /// Both or neither. Each use of the queue comes between the two, on one thread and never nested. They must not throw.
  std::function<void()> lockQueue = {}, unlockQueue = {};
};

/// A 2D image of the host's with one sample and VK_IMAGE_USAGE_TRANSFER_DST_BIT, owned by the queue's family. Its
/// first level and layer are written.
struct HostImage {
  VkImage image = VK_NULL_HANDLE;  ///< Null: it is not wanted.
  VkFormat format = VK_FORMAT_UNDEFINED;
  VkExtent2D extent{};                                       ///< Of the whole image, in pixels.
  VkImageLayout before = VK_IMAGE_LAYOUT_UNDEFINED;          ///< Undefined discards what lies outside the view too.
  VkImageLayout after = VK_IMAGE_LAYOUT_ATTACHMENT_OPTIMAL;  ///< The layout that it is left in.
};

/// Where `copyToHost` puts a frame.
struct HostTarget {
  /// R8G8B8A8 or B8G8R8A8 as SRGB or UNORM, or A2B10G10R10_UNORM: all get sRGB values. R16G16B16A16_SFLOAT gets the
  /// same picture as linear values from 0 to 1. Alpha is premultiplied.
  HostImage color = {};
  /// D32_SFLOAT, of the opaque surfaces. It is reversed: 1 on the near plane, and 0 on the far one and in the sky.
  /// With `aa=taa` it is shifted by up to half a pixel.
  HostImage depth = {};
  VkOffset2D offset{};  ///< Of the view's top left corner in each image of its size.
  /// Binary semaphores, each of which may be null. Work on the same queue needs neither.
  VkSemaphore wait = VK_NULL_HANDLE, signal = VK_NULL_HANDLE;
  /// R32G32B32A32_SFLOAT or R16G16B16A16_SFLOAT: nits, as View::radiance has them. Alpha is the share of a pixel that
  /// is unlit, and takes no exposure.
  HostImage radiance = {};
  /// R32G32_SFLOAT or R16G16_SFLOAT: the pixels, right and down, to where the opaque surface was in the view's previous
  /// frame, without jitter. The view must have been told to `keepMotion`.
  HostImage motion = {};
  /// R32_SFLOAT. Its first texel gets the factor from nits to exposed light, in which 1 is white.
  HostImage exposure = {};
};

/// Submits a copy of the view's last frame into the host's images, and returns without waiting. It is ordered after
/// all that the queue has been given, and before all that it will be given.
SCONCE_API void copyToHost(View& view, const HostTarget& target);

/// Whether the view's frames write their motion vectors, for HostTarget::motion and HostFrame::motion. Off at first.
SCONCE_API void keepMotion(View& view, bool keep = true);

/// One of Sconce's images, lent to the host for the length of a pass. It must be left in its layout.
struct LentImage {
  VkImage image = VK_NULL_HANDLE;
  VkImageView view = VK_NULL_HANDLE;
  VkFormat format = VK_FORMAT_UNDEFINED;
  VkImageLayout layout = VK_IMAGE_LAYOUT_UNDEFINED;
};

/// What a host's pass works with. The images are as HostTarget describes them, and may be others in each frame.
struct HostFrame {
  VkCommandBuffer commands = VK_NULL_HANDLE;  ///< Outside any render pass, with a full barrier before and after.
  VkExtent2D extent{};
  LentImage radiance = {};  ///< To change in place: a storage image, which can also be sampled, and copied to and from.
  LentImage depth = {}, motion = {};   ///< To sample. The second is null without `keepMotion`.
  VkBuffer exposure = VK_NULL_HANDLE;  ///< A uniform or storage buffer, whose first float is the factor.
  Vec2 jitter = {};                    ///< As View::jitter.
};

/// Has the host record work of its own in each frame, after anti-aliasing and before bloom and tone mapping. It is
/// called inside View::draw, twice if that draws a first frame with glass again, and must not call Sconce. What it
/// throws passes through once the frame is submitted. An empty function takes it off.
SCONCE_API void setHostPass(View& view, std::function<void(const HostFrame&)> pass);

/// The projection that matches that depth, for the host's own draws: test with VK_COMPARE_OP_GREATER_OR_EQUAL.
[[nodiscard]] SCONCE_API Mat4 clipFromWorld(const Camera& camera, Size size);

/// For RendererOptions::window. With several GPUs, not each may be able to show a picture there.
struct HostWindow {
  /// Called once, inside the renderer's constructor, which destroys the surface again. What it throws passes through.
  std::function<VkSurfaceKHR(VkInstance)> makeSurface = {};
};

/// What became of a frame.
enum class PresentStatus {
  kPresented,
  kSkipped,  ///< The window has no area, is hidden or is just changing its size. Carry on with the next frame.
};

/// Shows a view's frames in the host's window. A host with its own device presents them itself.
///
///     const sconce::HostWindow window{makeSurface};
///     sconce::Renderer renderer(scene, {.instanceExtensions = whatTheWindowNeeds, .window = &window});
///     sconce::Presenter presenter(renderer, makeSurface(sconce::vulkanInstance(renderer)));
///     view.draw(camera);
///     presenter.present(view, windowSize);
///
/// Use it on the renderer's thread, and destroy it before the window.
class SCONCE_API Presenter {
 public:
  /// Owns the surface from now on, even if it throws.
  Presenter(Renderer& renderer, VkSurfaceKHR surface);
  ~Presenter();
  Presenter(Presenter&&) noexcept;
  Presenter& operator=(Presenter&&) noexcept;

  /// Stretches the view's last frame over the window, whose present size in pixels the host gives. It waits a tenth
  /// of a second at most for the window to take a frame. A lost surface throws Error(kDeviceFault).
  PresentStatus present(View& view, Size window);

  /// On at first. Off, frames do not wait for the display, where the driver allows that.
  void setVsync(bool vsync);
  /// The display's, from 10 to 1,000 Hz; 240 at first. On Wayland, where waiting for the display would block for as
  /// long as the window is hidden, vsync keeps to this rate by the clock. Elsewhere it is not used.
  void setRefreshRate(float hertz);

 private:
  struct State;
  detail::StatePointer<std::unique_ptr<State>> state_;
};

}  // namespace sconce

// Hands a view's frame over to images that the host owns.

#include <algorithm>

#include <sconce/vulkan_interop.hpp>

#include "core/convert.hpp"
#include "render/common/fit_image.hpp"
#include "render/view_state.hpp"

namespace sconce {
namespace {

constexpr VkImageLayout kSourceLayout = VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL;
constexpr VkImageLayout kTargetLayout = VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL;

/// A blit takes the values of these for linear, so the picture must be decoded on its way in.
constexpr std::array kLinearFormats{VK_FORMAT_R8G8B8A8_SRGB, VK_FORMAT_B8G8R8A8_SRGB, VK_FORMAT_R16G16B16A16_SFLOAT};
constexpr std::array kEncodedFormats{VK_FORMAT_R8G8B8A8_UNORM, VK_FORMAT_B8G8R8A8_UNORM,
                                     VK_FORMAT_A2B10G10R10_UNORM_PACK32};

constexpr std::array kRadianceFormats{VK_FORMAT_R32G32B32A32_SFLOAT, VK_FORMAT_R16G16B16A16_SFLOAT};
constexpr std::array kMotionFormats{VK_FORMAT_R32G32_SFLOAT, VK_FORMAT_R16G16_SFLOAT};

bool isWanted(const HostImage& host) { return host.image != VK_NULL_HANDLE; }
bool isOneOf(const HostImage& host, std::span<const VkFormat> formats) {
  return std::ranges::count(formats, host.format) > 0;
}

[[noreturn]] void refuseTarget(const std::string& reason) { throw Error(ErrorCode::kInvalidArgument, reason); }

void checkHostImage(const HostImage& host, bool knownFormat, const std::string& name, VkOffset2D offset, Size size) {
  if (!isWanted(host)) return;
  if (!knownFormat) refuseTarget("the host's " + name + " image has a format that vulkan_interop.hpp does not list");
  if (host.after == VK_IMAGE_LAYOUT_UNDEFINED)
    refuseTarget("the host's " + name + " image has no layout to be left in");
  if (offset.x < 0 || offset.y < 0 || int64_t{offset.x} + size.width > host.extent.width ||
      int64_t{offset.y} + size.height > host.extent.height) {
    refuseTarget("the view does not fit into the host's " + name + " image at that offset");
  }
}

void copyWhole(VkCommandBuffer commands, const gpu::Image& from, VkImage to, VkImageAspectFlags aspect,
               VkOffset2D offset) {
  const VkImageCopy region{
      {aspect, 0, 0, 1}, {}, {aspect, 0, 0, 1}, {offset.x, offset.y, 0}, {from.desc().width, from.desc().height, 1}};
  vkCmdCopyImage(commands, from.handle(), kSourceLayout, to, kTargetLayout, 1, &region);
}

/// The same bytes, in an image whose format says that they are sRGB.
const gpu::Image& asSrgb(gpu::Commands& commands, const gpu::Image& picture, gpu::Image& copy) {
  const gpu::ImageDesc& desc = picture.desc();
  render::fitImage(copy, commands.device(), {VK_FORMAT_R8G8B8A8_SRGB, desc.width, desc.height, 0},
                   "the picture as sRGB");
  commands.prepare(picture, kSourceLayout);
  commands.prepare(copy, kTargetLayout);
  copyWhole(commands.handle(), picture, copy.handle(), VK_IMAGE_ASPECT_COLOR_BIT, {});
  return copy;
}

void recordColor(gpu::Commands& commands, const gpu::Image& picture, const HostImage& host, VkOffset2D offset) {
  const auto width = static_cast<int32_t>(picture.desc().width), height = static_cast<int32_t>(picture.desc().height);
  const VkImageBlit blit{{VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
                         {{}, {width, height, 1}},
                         {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
                         {{offset.x, offset.y, 0}, {offset.x + width, offset.y + height, 1}}};
  commands.prepare(picture, kSourceLayout);
  commands.changeLayout(host.image, VK_IMAGE_ASPECT_COLOR_BIT, host.before, kTargetLayout);
  vkCmdBlitImage(commands.handle(), picture.handle(), kSourceLayout, host.image, kTargetLayout, 1, &blit,
                 VK_FILTER_NEAREST);
  commands.changeLayout(host.image, VK_IMAGE_ASPECT_COLOR_BIT, kTargetLayout, host.after);
}

void recordDepth(gpu::Commands& commands, const gpu::Image& depth, const HostImage& host, VkOffset2D offset) {
  commands.prepare(depth, kSourceLayout);
  commands.changeLayout(host.image, VK_IMAGE_ASPECT_DEPTH_BIT, host.before, kTargetLayout);
  copyWhole(commands.handle(), depth, host.image, VK_IMAGE_ASPECT_DEPTH_BIT, offset);
  commands.changeLayout(host.image, VK_IMAGE_ASPECT_DEPTH_BIT, kTargetLayout, host.after);
}

void recordExposure(gpu::Commands& commands, const gpu::Buffer& exposure, const HostImage& host) {
  const VkBufferImageCopy texel{.imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1}, .imageExtent = {1, 1, 1}};
  commands.changeLayout(host.image, VK_IMAGE_ASPECT_COLOR_BIT, host.before, kTargetLayout);
  vkCmdCopyBufferToImage(commands.handle(), exposure.handle(), host.image, kTargetLayout, 1, &texel);
  commands.changeLayout(host.image, VK_IMAGE_ASPECT_COLOR_BIT, kTargetLayout, host.after);
}

}  // namespace

void copyToHost(View& view, const HostTarget& target) {
  auto& state = render::RendererAccess::state(view);
  state.requireFrame();
  const VkOffset2D offset = target.offset;
  const bool linear = isOneOf(target.color, kLinearFormats);
  if (!state.sceneDrawn &&
      std::ranges::any_of(std::array{target.depth, target.radiance, target.motion, target.exposure}, isWanted))
    refuseTarget("the view has drawn no frame of the scene at this size");
  checkHostImage(target.color, linear || isOneOf(target.color, kEncodedFormats), "colour", offset, state.size);
  checkHostImage(target.depth, target.depth.format == render::kDepthFormat, "depth", offset, state.size);
  checkHostImage(target.radiance, isOneOf(target.radiance, kRadianceFormats), "radiance", offset, state.size);
  checkHostImage(target.motion, isOneOf(target.motion, kMotionFormats), "motion", offset, state.size);
  checkHostImage(target.exposure, target.exposure.format == VK_FORMAT_R32_SFLOAT, "exposure", {}, {1, 1});
  const gpu::Image& motion = state.own.hooks.motion();
  if (isWanted(target.motion) && !motion) refuseTarget("the view's last frame was drawn without keepMotion");

  state.core->guarded([&] {
    gpu::Commands& commands = state.core->commands;
    commands.begin();
    if (isWanted(target.color)) {
      const gpu::Image& picture = state.frame->picture();
      recordColor(commands, linear ? asSrgb(commands, picture, state.srgbPicture) : picture, target.color, offset);
    }
    if (isWanted(target.depth)) {
      const gpu::Image& depth = state.own.hooks.depth(commands, state.core->pipelines, state.frame->gbuffer(),
                                                      {state.size.width, state.size.height});
      recordDepth(commands, depth, target.depth, offset);
    }
    if (isWanted(target.radiance)) recordColor(commands, state.frame->floatRadiance(), target.radiance, offset);
    if (isWanted(target.motion)) recordColor(commands, motion, target.motion, offset);
    if (isWanted(target.exposure)) recordExposure(commands, state.own.exposure.buffer(), target.exposure);
    state.core->device.linkNextSubmission(target.wait, target.signal);
    commands.submit();
  });
}

void keepMotion(View& view, bool keep) { render::RendererAccess::state(view).own.hooks.keepsMotion = keep; }

void setHostPass(View& view, std::function<void(const HostFrame&)> pass) {
  render::RendererAccess::state(view).own.hooks.pass = std::move(pass);
}

Mat4 clipFromWorld(const Camera& camera, Size size) {
  if (std::min(size.width, size.height) < 1) refuseTarget("a picture must be at least one pixel wide and high");
  const render::Viewpoint viewpoint = render::viewpointOf(camera, size);
  render::FrameData frame{};
  viewpoint.describe(frame, viewpoint, glm::vec2(0));
  frame.clipFromRelative[3] = frame.clipFromRelative * glm::vec4(-frame.eye, 1);
  return fromGlm(frame.clipFromRelative);
}

}  // namespace sconce

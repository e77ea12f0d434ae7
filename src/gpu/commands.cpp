#include "gpu/commands.hpp"

#include <algorithm>
#include <stdexcept>

namespace sconce::gpu {
namespace {

// Work that is waited for, with what it may have written.
constexpr Scope kDispatches{VK_PIPELINE_STAGE_2_COMPUTE_SHADER_BIT, VK_ACCESS_2_SHADER_STORAGE_WRITE_BIT};
constexpr Scope kArguments{VK_PIPELINE_STAGE_2_DRAW_INDIRECT_BIT};
constexpr Scope kCopies{VK_PIPELINE_STAGE_2_ALL_TRANSFER_BIT, VK_ACCESS_2_TRANSFER_WRITE_BIT};
constexpr Scope kDraws{VK_PIPELINE_STAGE_2_ALL_GRAPHICS_BIT, VK_ACCESS_2_SHADER_STORAGE_WRITE_BIT |
                                                                 VK_ACCESS_2_COLOR_ATTACHMENT_WRITE_BIT |
                                                                 VK_ACCESS_2_DEPTH_STENCIL_ATTACHMENT_WRITE_BIT};
constexpr Scope kAllWork{VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT, VK_ACCESS_2_MEMORY_WRITE_BIT};

// Work that waits. All that is not drawing waits together: a copy that had a barrier of its own would also wait for
// the dispatch before it, beside which it can run.
constexpr VkAccessFlags2 kShaderReads =
    VK_ACCESS_2_SHADER_READ_BIT | VK_ACCESS_2_UNIFORM_READ_BIT | VK_ACCESS_2_INDIRECT_COMMAND_READ_BIT;
constexpr Scope kLaterDispatchesAndCopies =
    kDispatches | kArguments | kCopies | Scope{0, kShaderReads | VK_ACCESS_2_TRANSFER_READ_BIT};
constexpr Scope kLaterDraws =
    kDraws | Scope{0, kShaderReads | VK_ACCESS_2_INDEX_READ_BIT | VK_ACCESS_2_COLOR_ATTACHMENT_READ_BIT |
                          VK_ACCESS_2_DEPTH_STENCIL_ATTACHMENT_READ_BIT};
constexpr Scope kAllLaterWork = kAllWork | Scope{0, VK_ACCESS_2_MEMORY_READ_BIT};

constexpr uint32_t kMaxPushDescriptors = 32;  // The least that the extension guarantees.

VkBufferImageCopy wholeFirstLevel(const ImageDesc& desc, VkImageAspectFlags aspect, VkDeviceSize bufferOffset) {
  return {.bufferOffset = bufferOffset,
          .imageSubresource = {aspect, 0, 0, 1},
          .imageExtent = {desc.width, desc.height, desc.depth}};
}

VkOffset3D mipCorner(const ImageDesc& desc, uint32_t mip) {
  return {static_cast<int32_t>(std::max(desc.width >> mip, 1U)), static_cast<int32_t>(std::max(desc.height >> mip, 1U)),
          1};
}

VkImageMemoryBarrier2 transition(VkImage image, VkImageSubresourceRange range, VkImageLayout from, VkImageLayout to) {
  return {.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER_2,
          .oldLayout = from,
          .newLayout = to,
          .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
          .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
          .image = image,
          .subresourceRange = range};
}

}  // namespace

Commands::~Commands() { device_.context().waitForQueue(); }

Commands::Recording& Commands::freeRecording() {
  Recording* free = nullptr;
  for (Recording& recording : recordings_) {
    if (!device_.finished(recording.submission)) continue;
    if (free == nullptr || recording.submission < free->submission) free = &recording;
  }
  if (free != nullptr) return *free;

  Recording recording{.pool = {device_.handle(), vkCreateCommandPool,
                               VkCommandPoolCreateInfo{.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                                       .flags = VK_COMMAND_POOL_CREATE_TRANSIENT_BIT,
                                                       .queueFamilyIndex = device_.context().queueFamily},
                               "create a command pool"}};
  return recordings_.emplace_back(std::move(recording));
}

void Commands::openLabel() {
  const VkDebugUtilsLabelEXT label{.sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_LABEL_EXT, .pLabelName = label_};
  if (label_ != nullptr && device_.context().beginLabel != nullptr) device_.context().beginLabel(handle(), &label);
}

void Commands::closeLabel() {
  if (label_ != nullptr && device_.context().endLabel != nullptr) device_.context().endLabel(handle());
}

void Commands::beginPart(std::size_t part) {
  if (part == current_->buffers.size()) {
    const VkCommandBufferAllocateInfo one{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                          .commandPool = current_->pool.get(),
                                          .commandBufferCount = 1};
    VkCommandBuffer buffer = VK_NULL_HANDLE;
    check(vkAllocateCommandBuffers(device_.handle(), &one, &buffer), "allocate a command buffer");
    current_->buffers.push_back(buffer);
  }
  part_ = part;
  const VkCommandBufferBeginInfo info{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                      .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
  check(vkBeginCommandBuffer(handle(), &info), "begin a command buffer");
  openLabel();
}

void Commands::endPart() {
  closeLabel();
  check(vkEndCommandBuffer(handle()), "end a command buffer");
}

void Commands::beginRecording(bool keepStaging) {
  current_ = &freeRecording();
  current_->staging.reset(keepStaging, device_.streams());
  check(vkResetCommandPool(device_.handle(), current_->pool.get(), 0), "reset a command pool");
  beginPart(0);
}

void Commands::begin(PassTimer* timer) {
  label_ = nullptr;
  sendsEachPass_ = false;
  beginRecording(false);
  timer_ = timer;
  if (timer_ != nullptr) timer_->start(handle());
}

void Commands::pass(const char* name) {
  if (label_ != nullptr && std::string_view(label_) == name) return;
  if (sendsEachPass_) sendAhead();
  closeLabel();
  if (timer_ != nullptr) timer_->beginPass(handle(), name);
  label_ = name;
  openLabel();
}

void Commands::sendAhead() {
  endPart();
  device_.submitAhead(handle());
  beginPart(part_ + 1);
}

uint64_t Commands::submitRecording() {
  endPart();
  return current_->submission = device_.submit(handle());
}

void Commands::flush() {
  device_.wait(submitRecording() - 1);
  beginRecording(true);
}

uint64_t Commands::submit() {
  // Serves the host's reads and the next submission alike.
  barrier(kAllWork, kAllLaterWork | Scope{VK_PIPELINE_STAGE_2_HOST_BIT});
  if (timer_ != nullptr) timer_->stop(handle());
  return submitRecording();
}

void Commands::access(Hazards& hazards, bool writes) {
  if (hazards.writtenIn == epoch_ || (writes && hazards.readIn == epoch_)) barrierNeeded_ = true;
  accesses_.emplace_back(&hazards, writes);
}

void Commands::access(Image::Objects& image, bool writes, VkImageLayout layout) {
  access(image.hazards, writes);
  if (image.layout == layout) return;
  barrierNeeded_ = true;
  transitions_.push_back(transition(image.image.get(),
                                    {image.aspect, 0, image.desc.mipLevels, 0, VK_REMAINING_ARRAY_LAYERS},
                                    std::exchange(image.layout, layout), layout));
}

void Commands::barrier(Scope before, Scope after) {
  const VkMemoryBarrier2 memory{
      VK_STRUCTURE_TYPE_MEMORY_BARRIER_2, nullptr, before.stages, before.accesses, after.stages, after.accesses};
  // An image's last use may be older than `before`, and is then reached through the barrier that followed it.
  const Scope used = before | kDispatches | kCopies;
  for (VkImageMemoryBarrier2& image : transitions_) {
    image.srcStageMask = used.stages;
    image.srcAccessMask = used.accesses;
    image.dstStageMask = after.stages;
    image.dstAccessMask = after.accesses;
  }
  const VkDependencyInfo dependency{.sType = VK_STRUCTURE_TYPE_DEPENDENCY_INFO,
                                    .memoryBarrierCount = 1,
                                    .pMemoryBarriers = &memory,
                                    .imageMemoryBarrierCount = static_cast<uint32_t>(transitions_.size()),
                                    .pImageMemoryBarriers = transitions_.data()};
  vkCmdPipelineBarrier2(handle(), &dependency);
  transitions_.clear();
  barrierNeeded_ = false;
  unfinished_ = {};
  ++epoch_;
}

void Commands::noteAccesses() {
  for (const auto& [hazards, writes] : accesses_) (writes ? hazards->writtenIn : hazards->readIn) = epoch_;
  accesses_.clear();
}

void Commands::resolveHazards(Scope work) {
  if (barrierNeeded_) barrier(unfinished_, kLaterDispatchesAndCopies);
  unfinished_ = unfinished_ | work;
  noteAccesses();
}

Binding Commands::resolve(const Pipeline& pipeline, const Bindings& bindings, const ShaderResource& resource) {
  const auto fail = [&](const char* cause) {
    throw std::logic_error(pipeline.objects_->name + " uses binding " + std::to_string(resource.number()) + " of set " +
                           std::to_string(resource.set) + ", which " + cause);
  };
  if (resource.set == 0) {
    const Binding* given = bindings.find(resource.number());
    if (given == nullptr) fail("it was not given");
    return *given;
  }
  const DescriptorSet* set = bindings.set(resource.set);
  if (set == nullptr) fail("it was not given");
  Binding held;
  if (resource.number() < set->objects_->buffers.size()) held.buffer = set->objects_->buffers[resource.number()].get();
  if (held.buffer != nullptr && held.buffer->dropped) fail("holds a buffer that has been replaced");
  return held;
}

void Commands::accessResources(const Pipeline& pipeline, const Bindings& bindings) {
  for (const ShaderResource& resource : pipeline.objects_->resources) {
    const Binding binding = resolve(pipeline, bindings, resource);
    if (binding.image != nullptr) access(*binding.image, resource.written, binding.image->shaderLayout());
    if (binding.buffer != nullptr) access(binding.buffer->hazards, resource.written);
  }
  resolveHazards(kDispatches);
}

void Commands::use(const Pipeline& pipeline, const Bindings& bindings, Push push) {
  const auto& objects = pipeline.objects_;
  if (objects->pushBytes != 0 && push.size != objects->pushBytes) {
    throw std::logic_error(objects->name + " takes " + std::to_string(objects->pushBytes) +
                           " bytes of push constants, not " + std::to_string(push.size));
  }
  std::array<VkWriteDescriptorSet, kMaxPushDescriptors> writes;
  std::array<VkDescriptorImageInfo, kMaxPushDescriptors> images;
  std::array<VkDescriptorBufferInfo, kMaxPushDescriptors> ranges;
  uint32_t count = 0;
  for (const ShaderResource& resource : objects->resources) {
    const Binding binding = resolve(pipeline, bindings, resource);
    if (resource.set != 0) continue;
    ranges.at(count) = binding.range;
    if (binding.image != nullptr) {
      images[count] = {binding.sampler != VK_NULL_HANDLE ? binding.sampler : device_.nearestSampler(), binding.view,
                       binding.image->shaderLayout()};
    }
    writes[count] = {.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                     .dstBinding = resource.binding,
                     .descriptorCount = 1,
                     .descriptorType = resource.type,
                     .pImageInfo = &images[count],
                     .pBufferInfo = &ranges[count],
                     .pTexelBufferView = binding.buffer != nullptr ? &binding.buffer->texels.get() : nullptr};
    ++count;
  }

  const VkPipelineLayout layout = objects->layout.get();
  vkCmdBindPipeline(handle(), objects->bindPoint, objects->pipeline.get());
  if (count > 0) device_.context().pushDescriptors(handle(), objects->bindPoint, layout, 0, count, writes.data());
  for (uint32_t i = 1; i < objects->setCount; ++i) {
    if (const DescriptorSet* set = bindings.set(i))
      vkCmdBindDescriptorSets(handle(), objects->bindPoint, layout, i, 1, &set->objects_->set, 0, nullptr);
  }
  if (objects->pushBytes > 0) vkCmdPushConstants(handle(), layout, objects->stages, 0, push.size, push.data);
}

void Commands::dispatch(const Pipeline& pipeline, Groups groups, const Bindings& bindings, Push push) {
  if (groups.x == 0 || groups.y == 0 || groups.z == 0) return;
  accessResources(pipeline, bindings);
  use(pipeline, bindings, push);
  vkCmdDispatch(handle(), groups.x, groups.y, groups.z);
}

void Commands::dispatch(const Pipeline& pipeline, IndirectGroups groups, const Bindings& bindings, Push push) {
  access(groups.arguments.objects_->hazards, false);
  accessResources(pipeline, bindings);
  unfinished_ = unfinished_ | kArguments;
  use(pipeline, bindings, push);
  vkCmdDispatchIndirect(handle(), groups.arguments.handle(), groups.offset);
}

void Commands::fill(const Buffer& buffer, uint32_t value, VkDeviceSize offset, VkDeviceSize size) {
  access(buffer.objects_->hazards, true);
  resolveHazards(kCopies);
  vkCmdFillBuffer(handle(), buffer.handle(), offset, size, value);
}

void Commands::copy(const Buffer& from, const Buffer& to, VkDeviceSize size) {
  access(from.objects_->hazards, false);
  copy(Staged{from.handle(), 0, size}, to);
}

void Commands::copy(const Staged& from, const Buffer& to, VkDeviceSize offset) {
  access(to.objects_->hazards, true);
  resolveHazards(kCopies);
  const VkBufferCopy region{from.offset, offset, from.size};
  vkCmdCopyBuffer(handle(), from.buffer, to.handle(), 1, &region);
}

void Commands::prepare(const Image& image, VkImageLayout layout) {
  access(*image.objects_.operator->(), true, layout);
  resolveHazards(kCopies);
}

void Commands::prepare(std::span<const Image* const> images, VkImageLayout layout) {
  for (const Image* image : images) access(*image->objects_.operator->(), true, layout);
  resolveHazards(kCopies);
}

void Commands::prepareToSample(const Image& image) { prepare(image, image.objects_->shaderLayout()); }

void Commands::fullBarrier() { barrier(kAllWork, kAllLaterWork); }

void Commands::changeLayout(VkImage image, VkImageAspectFlags aspect, VkImageLayout from, VkImageLayout to) {
  transitions_.push_back(transition(image, {aspect, 0, 1, 0, 1}, from, to));
  fullBarrier();
  unfinished_ = kCopies;
}

void Commands::upload(const Staged& texels, const Image& image) {
  prepare(image, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL);
  const VkBufferImageCopy region = wholeFirstLevel(image.desc(), image.objects_->aspect, texels.offset);
  vkCmdCopyBufferToImage(handle(), texels.buffer, image.handle(), VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, 1, &region);
  makeMips(image);
  prepareToSample(image);
}

void Commands::makeMips(const Image& image) {
  constexpr VkImageLayout kSource = VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL,
                          kTarget = VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL;
  const ImageDesc& desc = image.desc();
  // Each level becomes the source of the next.
  for (uint32_t mip = 0; mip < desc.mipLevels; ++mip) {
    transitions_.push_back(transition(image.handle(), {VK_IMAGE_ASPECT_COLOR_BIT, mip, 1, 0, 1}, kTarget, kSource));
    barrier(unfinished_ | kCopies, kLaterDispatchesAndCopies);
    if (mip + 1 == desc.mipLevels) break;
    const VkImageBlit blit{.srcSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, mip, 0, 1},
                           .srcOffsets = {{}, mipCorner(desc, mip)},
                           .dstSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, mip + 1, 0, 1},
                           .dstOffsets = {{}, mipCorner(desc, mip + 1)}};
    vkCmdBlitImage(handle(), image.handle(), kSource, image.handle(), kTarget, 1, &blit, VK_FILTER_LINEAR);
  }
  image.objects_->layout = kSource;
}

void Commands::copy(const Image& from, const Buffer& to) {
  access(*from.objects_.operator->(), false, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL);
  access(to.objects_->hazards, true);
  resolveHazards(kCopies);
  const VkBufferImageCopy region = wholeFirstLevel(from.desc(), from.objects_->aspect, 0);
  vkCmdCopyImageToBuffer(handle(), from.handle(), VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL, to.handle(), 1, &region);
}

void Commands::copy(const Buffer& from, const Image& to, VkExtent2D extent) {
  access(from.objects_->hazards, false);
  prepare(to, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL);
  VkBufferImageCopy region = wholeFirstLevel(to.desc(), to.objects_->aspect, 0);
  region.imageExtent = {extent.width, extent.height, 1};
  vkCmdCopyBufferToImage(handle(), from.handle(), to.handle(), VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, 1, &region);
}

void Commands::copy(const Image& from, const Image& to) {
  access(*from.objects_.operator->(), false, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL);
  prepare(to, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL);
  const ImageDesc& desc = from.desc();
  const VkImageSubresourceLayers layers{from.objects_->aspect, 0, 0, std::max(desc.layers, 1U)};
  const VkImageCopy region{layers, {}, layers, {}, {desc.width, desc.height, desc.depth}};
  vkCmdCopyImage(handle(), from.handle(), VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL, to.handle(),
                 VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, 1, &region);
}

void Commands::beginDrawing(std::initializer_list<Attachment> colors, Attachment depth, VkExtent2D area) {
  const auto describe = [&](const Attachment& attachment) {
    Image::Objects& image = *attachment.image->objects_.operator->();
    access(image, true, VK_IMAGE_LAYOUT_ATTACHMENT_OPTIMAL);
    constexpr std::array kLoads{VK_ATTACHMENT_LOAD_OP_LOAD, VK_ATTACHMENT_LOAD_OP_CLEAR,
                                VK_ATTACHMENT_LOAD_OP_DONT_CARE};
    return VkRenderingAttachmentInfo{.sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
                                     .imageView = attachment.image->view(),
                                     .imageLayout = VK_IMAGE_LAYOUT_ATTACHMENT_OPTIMAL,
                                     .loadOp = kLoads[static_cast<std::size_t>(attachment.load)],
                                     .storeOp = VK_ATTACHMENT_STORE_OP_STORE};
  };
  std::array<VkRenderingAttachmentInfo, 4> colorInfos{};
  std::ranges::transform(colors, colorInfos.begin(), describe);
  const VkRenderingAttachmentInfo depthInfo = depth.image != nullptr ? describe(depth) : VkRenderingAttachmentInfo{};
  // No barrier can go between draws, so one on each side stands for all that they touch.
  barrier(kDispatches | kArguments | kCopies | unfinished_, kLaterDraws | kLaterDispatchesAndCopies);
  noteAccesses();

  const ImageDesc& size = (depth.image != nullptr ? depth.image : colors.begin()->image)->desc();
  if (area.width == 0) area = {size.width, size.height};
  const VkRenderingInfo info{.sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
                             .renderArea = {{}, area},
                             .layerCount = 1,
                             .colorAttachmentCount = static_cast<uint32_t>(colors.size()),
                             .pColorAttachments = colorInfos.data(),
                             .pDepthAttachment = depth.image != nullptr ? &depthInfo : nullptr};
  vkCmdBeginRendering(handle(), &info);
  const VkViewport viewport{0, 0, static_cast<float>(area.width), static_cast<float>(area.height), 0, 1};
  vkCmdSetViewport(handle(), 0, 1, &viewport);
  vkCmdSetScissor(handle(), 0, 1, &info.renderArea);
  vkCmdSetCullMode(handle(), VK_CULL_MODE_NONE);
  vkCmdSetFrontFace(handle(), VK_FRONT_FACE_COUNTER_CLOCKWISE);
}

void Commands::endDrawing() {
  vkCmdEndRendering(handle());
  unfinished_ = kDraws;
  barrierNeeded_ = true;
}

}  // namespace sconce::gpu

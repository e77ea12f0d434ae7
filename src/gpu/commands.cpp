#include "gpu/commands.hpp"

#include <algorithm>
#include <array>

namespace sconce::gpu {
namespace {

// Source scopes of barriers: the stages to wait for, and their writes.
constexpr Scope kDispatches{VK_PIPELINE_STAGE_2_COMPUTE_SHADER_BIT, VK_ACCESS_2_SHADER_STORAGE_WRITE_BIT};
constexpr Scope kArguments{VK_PIPELINE_STAGE_2_DRAW_INDIRECT_BIT};
constexpr Scope kCopies{VK_PIPELINE_STAGE_2_ALL_TRANSFER_BIT, VK_ACCESS_2_TRANSFER_WRITE_BIT};
constexpr Scope kDraws{VK_PIPELINE_STAGE_2_ALL_GRAPHICS_BIT, VK_ACCESS_2_SHADER_STORAGE_WRITE_BIT |
                                                                 VK_ACCESS_2_COLOR_ATTACHMENT_WRITE_BIT |
                                                                 VK_ACCESS_2_DEPTH_STENCIL_ATTACHMENT_WRITE_BIT};
constexpr Scope kAllWork{VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT, VK_ACCESS_2_MEMORY_WRITE_BIT};

// Destination scopes. Dispatches and copies share one: with a barrier of its own, a copy would wait for the dispatch
// before it, which it could otherwise overlap.
constexpr VkAccessFlags2 kShaderReads =
    VK_ACCESS_2_SHADER_READ_BIT | VK_ACCESS_2_UNIFORM_READ_BIT | VK_ACCESS_2_INDIRECT_COMMAND_READ_BIT;
constexpr Scope kLaterDispatchesAndCopies =
    kDispatches | kArguments | kCopies | Scope{0, kShaderReads | VK_ACCESS_2_TRANSFER_READ_BIT};
constexpr Scope kLaterDraws =
    kDraws | Scope{0, kShaderReads | VK_ACCESS_2_INDEX_READ_BIT | VK_ACCESS_2_COLOR_ATTACHMENT_READ_BIT |
                          VK_ACCESS_2_DEPTH_STENCIL_ATTACHMENT_READ_BIT};
constexpr Scope kAllLaterWork = kAllWork | Scope{0, VK_ACCESS_2_MEMORY_READ_BIT};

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

void Commands::label(const char* pass) {
  const Context& context = device_.context();
  if (pass == label_ || context.beginLabel == nullptr || context.endLabel == nullptr) return;
  if (label_ != nullptr) context.endLabel(buffer());
  label_ = pass;
  const VkDebugUtilsLabelEXT label{.sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_LABEL_EXT, .pLabelName = pass};
  if (pass != nullptr) context.beginLabel(buffer(), &label);
}

VkCommandBuffer Commands::handle() {
  writeQueue();
  if (timer_ != nullptr && pass_ != nullptr) timer_->beginSpan(buffer(), std::array{std::string_view(pass_)});
  label(pass_);
  return buffer();
}

void Commands::beginPart(std::size_t part) {
  if (part == current_->buffers.size()) {
    const VkCommandBufferAllocateInfo one{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                          .commandPool = current_->pool.get(),
                                          .commandBufferCount = 1};
    VkCommandBuffer made = VK_NULL_HANDLE;
    check(vkAllocateCommandBuffers(device_.handle(), &one, &made), "allocate a command buffer");
    current_->buffers.push_back(made);
  }
  part_ = part;
  const VkCommandBufferBeginInfo info{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                      .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
  check(vkBeginCommandBuffer(buffer(), &info), "begin a command buffer");
}

void Commands::endPart() {
  writeQueue();
  label(nullptr);
  check(vkEndCommandBuffer(buffer()), "end a command buffer");
}

void Commands::reset(Recording& recording) {
  if (!recording.isReset) check(vkResetCommandPool(device_.handle(), recording.pool.get(), 0), "reset a command pool");
  recording.isReset = true;
}

void Commands::prepareNext() { reset(freeRecording()); }

void Commands::beginRecording(bool keepStaging) {
  current_ = &freeRecording();
  current_->staging.reset(keepStaging, device_.streams());
  reset(*current_);
  current_->isReset = false;
  beginPart(0);
}

void Commands::begin(PassTimer* timer) {
  // A recording that threw may have left work queued.
  queue_.clear();
  work_.clear();
  queuedTransitions_.clear();
  pass_ = label_ = nullptr;
  sendsEachPass_ = overlapsPasses_ = false;
  beginRecording(false);
  timer_ = timer;
  if (timer_ != nullptr) timer_->start(buffer());
}

void Commands::pass(const char* name) {
  if (pass_ != nullptr && std::string_view(pass_) == name) return;
  if (sendsEachPass_) sendAhead();
  if (!overlapsPasses_) writeQueue();
  if (timer_ != nullptr) timer_->list(name);
  pass_ = name;
}

void Commands::sendAhead() {
  endPart();
  device_.submitAhead(buffer());
  beginPart(part_ + 1);
}

uint64_t Commands::submitRecording() {
  endPart();
  return current_->submission = device_.submit(buffer());
}

void Commands::flush() {
  device_.wait(submitRecording() - 1);
  beginRecording(true);
}

uint64_t Commands::submit() {
  // Makes all writes visible to the host and to the next submission.
  barrierNow(kAllWork, kAllLaterWork | Scope{VK_PIPELINE_STAGE_2_HOST_BIT});
  if (timer_ != nullptr) timer_->stop(buffer());
  return submitRecording();
}

void Commands::access(Hazards& hazards, bool writes) {
  earliestEpoch_ = std::max({earliestEpoch_, hazards.writtenIn + 1, writes ? hazards.readIn + 1 : 0});
  accesses_.emplace_back(&hazards, writes);
}

void Commands::access(Image::Objects& image, bool writes, VkImageLayout layout) {
  access(image.hazards, writes);
  if (image.layout == layout) return;
  // A transition is a write, in the barrier before the command.
  earliestEpoch_ = std::max({earliestEpoch_, image.hazards.readIn + 1, epoch_ + 1});
  transitions_.push_back(transition(image.image.get(),
                                    {image.aspect, 0, image.desc.mipLevels, 0, VK_REMAINING_ARRAY_LAYERS},
                                    std::exchange(image.layout, layout), layout));
}

void Commands::noteAccesses(uint64_t epoch) {
  for (const auto& [hazards, writes] : accesses_) {
    uint64_t& stamp = writes ? hazards->writtenIn : hazards->readIn;
    stamp = std::max(stamp, epoch);
  }
  accesses_.clear();
  earliestEpoch_ = 0;
}

void Commands::enqueue(const Work& work) {
  const uint64_t epoch = std::max(earliestEpoch_, firstEpoch_);
  noteAccesses(epoch);
  for (const VkImageMemoryBarrier2& image : transitions_) queuedTransitions_.emplace_back(epoch, image);
  // A later read of these images has no hazard to order it after the transition, so earlier epochs are closed.
  if (!transitions_.empty()) firstEpoch_ = epoch;
  transitions_.clear();
  queue_.push_back({epoch, pass_, work_.size()});
  work_.push_back(work);
}

void Commands::writeQueue() {
  if (queue_.empty()) return;
  // A GPU starts a dispatch once the one before it has started all its workgroups. Later passes trace the longer rays,
  // whose last threads leave it nearly idle, so they go first.
  std::ranges::sort(queue_, {}, [](const Queued& queued) { return std::pair(queued.epoch, ~queued.work); });
  for (auto first = queue_.begin(); first != queue_.end();) {
    const auto end = std::ranges::upper_bound(first, queue_.end(), first->epoch, {}, &Queued::epoch);
    writeEpoch({first, end});
    first = end;
  }
  queue_.clear();
  work_.clear();
  queuedTransitions_.clear();
}

void Commands::writeEpoch(std::span<const Queued> commands) {
  // Fills and copies take no time beside a dispatch.
  const auto isDispatch = [&](const Queued& queued) { return std::holds_alternative<Dispatch>(work_[queued.work]); };
  const bool anyDispatch = std::ranges::any_of(commands, isDispatch);
  timedPasses_.clear();
  for (const Queued& queued : commands) {
    if (queued.pass != nullptr && isDispatch(queued) == anyDispatch &&
        std::ranges::count(timedPasses_, queued.pass) == 0)
      timedPasses_.emplace_back(queued.pass);
  }
  if (timer_ != nullptr && !timedPasses_.empty()) timer_->beginSpan(buffer(), timedPasses_);

  if (const uint64_t epoch = commands.front().epoch; epoch > epoch_) {
    dueTransitions_.clear();
    for (const auto& [due, image] : queuedTransitions_) {
      if (due == epoch) dueTransitions_.push_back(image);
    }
    barrier(unfinished_, kLaterDispatchesAndCopies, dueTransitions_);
    firstEpoch_ = epoch_ = epoch;
  }
  for (const Queued& queued : commands) {
    label(queued.pass);
    std::visit([&](const auto& work) { write(work); }, work_[queued.work]);
  }
}

void Commands::write(const Dispatch& dispatch) {
  dispatch.pipeline.bind(device_, buffer());
  unfinished_ = unfinished_ | kDispatches;
  if (dispatch.arguments == VK_NULL_HANDLE)
    return vkCmdDispatch(buffer(), dispatch.groups.x, dispatch.groups.y, dispatch.groups.z);
  unfinished_ = unfinished_ | kArguments;
  vkCmdDispatchIndirect(buffer(), dispatch.arguments, dispatch.offset);
}

void Commands::write(const Fill& fill) {
  unfinished_ = unfinished_ | kCopies;
  vkCmdFillBuffer(buffer(), fill.buffer, fill.offset, fill.size, fill.value);
}

void Commands::write(const Copy& copy) {
  unfinished_ = unfinished_ | kCopies;
  vkCmdCopyBuffer(buffer(), copy.from, copy.to, 1, &copy.region);
}

void Commands::barrier(Scope before, Scope after, std::span<VkImageMemoryBarrier2> transitions) {
  const VkMemoryBarrier2 memory{
      VK_STRUCTURE_TYPE_MEMORY_BARRIER_2, nullptr, before.stages, before.accesses, after.stages, after.accesses};
  // An image's last use may be older than `before`, and is then reached through the barrier that followed it.
  const Scope used = before | kDispatches | kCopies;
  for (VkImageMemoryBarrier2& image : transitions) {
    image.srcStageMask = used.stages;
    image.srcAccessMask = used.accesses;
    image.dstStageMask = after.stages;
    image.dstAccessMask = after.accesses;
  }
  const VkDependencyInfo dependency{.sType = VK_STRUCTURE_TYPE_DEPENDENCY_INFO,
                                    .memoryBarrierCount = 1,
                                    .pMemoryBarriers = &memory,
                                    .imageMemoryBarrierCount = static_cast<uint32_t>(transitions.size()),
                                    .pImageMemoryBarriers = transitions.data()};
  vkCmdPipelineBarrier2(buffer(), &dependency);
  unfinished_ = {};
}

void Commands::barrierNow(Scope before, Scope after) {
  writeQueue();
  barrier(before | unfinished_, after, transitions_);
  transitions_.clear();
  firstEpoch_ = ++epoch_;
}

void Commands::beginCopy() {
  writeQueue();
  if (!transitions_.empty() || std::max(earliestEpoch_, firstEpoch_) > epoch_)
    barrierNow({}, kLaterDispatchesAndCopies);
  unfinished_ = unfinished_ | kCopies;
  noteAccesses(epoch_);
}

void Commands::use(const Pipeline& pipeline, const Bindings& bindings, Push push) {
  uses_.clear();
  BoundPipeline(device_, pipeline, bindings, push, uses_).bind(device_, handle());
}

void Commands::enqueueDispatch(const Pipeline& pipeline, const Bindings& bindings, Push push, Groups groups,
                               VkBuffer arguments, VkDeviceSize offset) {
  uses_.clear();
  const Dispatch dispatch{{device_, pipeline, bindings, push, uses_}, groups, arguments, offset};
  for (const auto& [binding, written] : uses_) {
    if (binding.image != nullptr) access(*binding.image, written, binding.image->shaderLayout());
    if (binding.buffer != nullptr) access(binding.buffer->hazards, written);
  }
  enqueue(dispatch);
}

void Commands::dispatch(const Pipeline& pipeline, Groups groups, const Bindings& bindings, Push push) {
  if (groups.x != 0 && groups.y != 0 && groups.z != 0) enqueueDispatch(pipeline, bindings, push, groups);
}

void Commands::dispatch(const Pipeline& pipeline, IndirectGroups groups, const Bindings& bindings, Push push) {
  access(groups.arguments.objects_->hazards, false);
  enqueueDispatch(pipeline, bindings, push, {}, groups.arguments.handle(), groups.offset);
}

void Commands::fill(const Buffer& buffer, uint32_t value, VkDeviceSize offset, VkDeviceSize size) {
  access(buffer.objects_->hazards, true);
  enqueue(Fill{buffer.handle(), offset, size, value});
}

void Commands::copy(const Buffer& from, const Buffer& to, VkDeviceSize size, VkDeviceSize fromOffset,
                    VkDeviceSize toOffset) {
  access(from.objects_->hazards, false);
  copy(Staged{from.handle(), fromOffset, size}, to, toOffset);
}

void Commands::copy(const Staged& from, const Buffer& to, VkDeviceSize offset) {
  access(to.objects_->hazards, true);
  enqueue(Copy{from.buffer, to.handle(), {from.offset, offset, from.size}});
}

void Commands::prepare(const Image& image, VkImageLayout layout) {
  access(*image.objects_.operator->(), true, layout);
  beginCopy();
}

void Commands::prepare(std::span<const Image* const> images, VkImageLayout layout) {
  for (const Image* image : images) access(*image->objects_.operator->(), true, layout);
  beginCopy();
}

void Commands::prepareToSample(const Image& image) { prepare(image, image.objects_->shaderLayout()); }

void Commands::fullBarrier() { barrierNow(kAllWork, kAllLaterWork); }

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
    barrierNow(kCopies, kLaterDispatchesAndCopies);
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
  beginCopy();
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
  barrierNow(kDispatches | kArguments | kCopies, kLaterDraws | kLaterDispatchesAndCopies);
  noteAccesses(epoch_);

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
  firstEpoch_ = epoch_ + 1;
}

}  // namespace sconce::gpu

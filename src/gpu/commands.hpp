#pragma once

#include <array>
#include <cstring>
#include <list>

#include "gpu/pass_timer.hpp"
#include "gpu/pipeline.hpp"
#include "gpu/resources.hpp"
#include "gpu/staging.hpp"

namespace sconce::gpu {

/// A shader's push constants.
struct Push {
  Push() = default;
  template <class T>
  Push(const T& value) : data(&value), size(sizeof(T)) {  // NOLINT(google-explicit-constructor)
    static_assert(sizeof(T) <= kPushConstantBytes && sizeof(T) % 4 == 0);
  }
  const void* data = nullptr;
  uint32_t size = 0;
};

struct Groups {
  uint32_t x = 1, y = 1, z = 1;
};

/// What an attachment holds when drawing begins.
enum class Load { kKeep, kClear, kDiscard };

struct Attachment {
  const Image* image = nullptr;
  Load load = Load::kKeep;  ///< Clearing gives zero, which is the far plane for depth.
};

/// Records GPU work. This is the one place that makes barriers: resources are bound to numbered slots, each shader
/// declares which slots it reads and writes, and a barrier goes wherever two commands would conflict.
class Commands {
 public:
  static constexpr uint32_t kSlotCount = 96;

  explicit Commands(Device& device) : device_(device) {}
  ~Commands();
  Commands(const Commands&) = delete;
  Commands& operator=(const Commands&) = delete;

  [[nodiscard]] Device& device() const { return device_; }

  /// Starts a submission with every slot empty. The timer, if there is one, times its passes.
  void begin(PassTimer* timer = nullptr);
  /// Names the work that follows; `name` must outlive the program's use of the timings.
  void pass(std::string_view name);
  /// Lets the GPU start on what is recorded so far, while the rest of the submission is. Slots keep their resources.
  void sendAhead();
  /// Returns the submission's number.
  uint64_t submit();
  [[nodiscard]] VkCommandBuffer handle() const { return current_->buffers[part_]; }

  /// Host memory for this submission to read.
  Staged stage(VkDeviceSize size) { return current_->staging.allocate(device_, size); }
  template <class T>
  Staged stage(std::span<const T> values) {
    const Staged staged = stage(values.size_bytes());
    if (!values.empty()) std::memcpy(staged.data, values.data(), values.size_bytes());
    return staged;
  }

  // A slot keeps its resource until the submission ends, even if the owner drops it.
  void bind(uint32_t slot, const Buffer& buffer);
  void bind(uint32_t slot, const Staged& staged);
  /// With no sampler, a sampled image gets the nearest one.
  void bind(uint32_t slot, const Image& image, VkSampler sampler = VK_NULL_HANDLE, uint32_t mip = Image::kAllMips);

  void dispatch(const Pipeline& pipeline, Groups groups, Push push = {});
  void dispatchIndirect(const Pipeline& pipeline, const Buffer& arguments, VkDeviceSize offset, Push push = {});
  /// Vouches that the next dispatch writes nothing that the last one touches, though they share resources, and reads
  /// nothing new. The two may then overlap.
  void overlapNext() { overlapping_ = true; }

  void fill(const Buffer& buffer, uint32_t value, VkDeviceSize offset = 0, VkDeviceSize size = VK_WHOLE_SIZE);
  void copy(const Buffer& from, const Buffer& to, VkDeviceSize size);
  void copy(const Staged& from, const Buffer& to, VkDeviceSize offset = 0);
  /// Fills the first level from tightly packed texels and the rest by filtering, and leaves it ready to sample.
  void upload(const Staged& texels, const Image& image);
  /// The first level, tightly packed.
  void copy(const Image& from, const Buffer& to);
  /// Puts an image in a layout, for commands that the caller records itself.
  void prepare(const Image& image, VkImageLayout layout);
  void prepareToSample(const Image& image);

  /// Likewise for the first level of an image that is not Sconce's.
  void changeLayout(VkImage image, VkImageAspectFlags aspect, VkImageLayout from, VkImageLayout to);

  /// Images that draws sample must be ready by now: `upload` or `prepareToSample` them first.
  void beginDrawing(std::initializer_list<Attachment> colors, Attachment depth);
  /// Binds a graphics pipeline and the slots that it uses.
  void use(const Pipeline& pipeline, Push push = {});
  void endDrawing();

 private:
  struct Recording {
    Owned<VkCommandPool, vkDestroyCommandPool> pool;
    std::array<VkCommandBuffer, 3> buffers{};  // Its parts, which `sendAhead` divides.
    StagingArena staging;
    uint64_t submission = 0;
  };
  struct Slot {
    VkDescriptorBufferInfo buffer{};
    VkBufferView texels = VK_NULL_HANDLE;
    Hazards* hazards = nullptr;
    Image::Objects* image = nullptr;
    VkImageView view = VK_NULL_HANDLE;
    VkSampler sampler = VK_NULL_HANDLE;
    bool pushed = false;
  };

  Recording& freeRecording();
  void beginPart(std::size_t part);
  /// Notes a use by the next command.
  void access(Hazards& hazards, bool writes);
  void access(Image::Objects& image, bool writes, VkImageLayout layout);
  /// Puts a barrier before the next command if its uses need one.
  void resolveHazards();
  void barrier(VkPipelineStageFlags2 stages, VkAccessFlags2 accesses);
  void accessResources(const Pipeline& pipeline);
  void bindPipeline(const Pipeline& pipeline, Push push);

  Device& device_;
  std::list<Recording> recordings_;
  Recording* current_ = nullptr;
  std::size_t part_ = 0;
  PassTimer* timer_ = nullptr;
  const Pipeline* bound_ = nullptr;
  std::array<Slot, kSlotCount> slots_{};

  uint64_t epoch_ = 1;  // Barriers so far. Commands of one epoch may overlap.
  bool barrierNeeded_ = false, overlapping_ = false;
  std::vector<std::pair<Hazards*, bool>> accesses_;
  std::vector<VkImageMemoryBarrier2> transitions_;
};

}  // namespace sconce::gpu

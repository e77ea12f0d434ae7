#pragma once

#include <array>
#include <cstring>
#include <list>

#include "gpu/bindings.hpp"
#include "gpu/descriptor_set.hpp"
#include "gpu/pass_timer.hpp"
#include "gpu/pipeline.hpp"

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

/// Groups that the GPU has counted.
struct IndirectGroups {
  const Buffer& arguments;
  VkDeviceSize offset = 0;
};

/// What an attachment holds when drawing begins.
enum class Load { kKeep, kClear, kDiscard };

struct Attachment {
  const Image* image = nullptr;
  Load load = Load::kKeep;  ///< Clearing gives zero, which is the far plane for depth.
};

/// Kinds of work, and how they touch memory.
struct Scope {
  VkPipelineStageFlags2 stages = 0;
  VkAccessFlags2 accesses = 0;

  constexpr Scope operator|(Scope other) const { return {stages | other.stages, accesses | other.accesses}; }
};

/// Records GPU work. This is the one place that makes barriers: each command is given its resources, its shader
/// declares which it reads and writes, and a barrier goes wherever two commands would conflict. It names only the kinds
/// of work that have been recorded since the last, so one between dispatches flushes none of the rasteriser's caches.
class Commands {
 public:
  explicit Commands(Device& device) : device_(device) {}
  ~Commands();
  Commands(const Commands&) = delete;
  Commands& operator=(const Commands&) = delete;

  [[nodiscard]] Device& device() const { return device_; }

  /// Starts a submission. The timer, if there is one, times its passes.
  void begin(PassTimer* timer = nullptr);
  /// Names the work that follows, for the timer and for debuggers. `name` must be a literal.
  void pass(const char* name);
  /// Lets the GPU start on what is recorded so far, while the rest of the submission is.
  void sendAhead();
  /// Until the next `begin`, each pass is sent by itself, so that a system can switch to other work between them.
  void sendEachPass() { sendsEachPass_ = true; }
  /// Submits what is recorded so far and carries on, so that a large upload needs staging for two batches alone.
  void flush();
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

  void dispatch(const Pipeline& pipeline, Groups groups, const Bindings& bindings, Push push = {});
  void dispatch(const Pipeline& pipeline, IndirectGroups groups, const Bindings& bindings, Push push = {});

  void fill(const Buffer& buffer, uint32_t value, VkDeviceSize offset = 0, VkDeviceSize size = VK_WHOLE_SIZE);
  void copy(const Buffer& from, const Buffer& to, VkDeviceSize size);
  void copy(const Staged& from, const Buffer& to, VkDeviceSize offset = 0);
  /// Fills the first level from tightly packed texels and the rest by filtering, and leaves it ready to sample.
  void upload(const Staged& texels, const Image& image);
  /// Filters the other levels from the first, which has just been copied to, and leaves all ready to copy from.
  void makeMips(const Image& image);
  /// The first level, tightly packed.
  void copy(const Image& from, const Buffer& to);
  /// To the top left part of it.
  void copy(const Buffer& from, const Image& to, VkExtent2D extent);
  /// The first level of all of `from`'s layers, to the same place.
  void copy(const Image& from, const Image& to);
  /// Puts an image in a layout, for commands that the caller records itself.
  void prepare(const Image& image, VkImageLayout layout);
  /// With one barrier for all.
  void prepare(std::span<const Image* const> images, VkImageLayout layout);
  void prepareToSample(const Image& image);
  /// Before and after work whose resources are unknown.
  void fullBarrier();

  /// As `prepare`, for the first level of an image that is not Sconce's.
  void changeLayout(VkImage image, VkImageAspectFlags aspect, VkImageLayout from, VkImageLayout to);

  /// Images that draws sample must be ready by now: `upload` or `prepareToSample` them first. The `area` is
  /// the top left part that is drawn to, or empty for all.
  void beginDrawing(std::initializer_list<Attachment> colors, Attachment depth, VkExtent2D area = {});
  /// For the draws that the caller then records.
  void use(const Pipeline& pipeline, const Bindings& bindings, Push push = {});
  void endDrawing();

 private:
  struct Recording {
    Owned<VkCommandPool, vkDestroyCommandPool> pool;
    std::vector<VkCommandBuffer> buffers;  // Its parts, which `sendAhead` divides.
    StagingArena staging;
    uint64_t submission = 0;
  };

  Recording& freeRecording();
  void beginRecording(bool keepStaging);
  void beginPart(std::size_t part);
  void endPart();
  uint64_t submitRecording();
  void openLabel();
  void closeLabel();
  /// Notes a use by the next command.
  void access(Hazards& hazards, bool writes);
  void access(Image::Objects& image, bool writes, VkImageLayout layout);
  /// Puts a barrier before the next command, which is of that kind, if its uses need one.
  void resolveHazards(Scope work);
  void barrier(Scope before, Scope after);
  /// Stamps the uses that were noted.
  void noteAccesses();
  /// Throws std::logic_error for a resource that was not given, or is stale.
  static Binding resolve(const Pipeline& pipeline, const Bindings& bindings, const ShaderResource& resource);
  void accessResources(const Pipeline& pipeline, const Bindings& bindings);

  Device& device_;
  std::list<Recording> recordings_;
  Recording* current_ = nullptr;
  std::size_t part_ = 0;
  PassTimer* timer_ = nullptr;
  const char* label_ = nullptr;  // Of the pass that is being recorded.

  uint64_t epoch_ = 1;  // Barriers so far. Commands of one epoch may overlap.
  bool barrierNeeded_ = false, sendsEachPass_ = false;
  Scope unfinished_;  // What dispatches and copies have not yet waited for.
  std::vector<std::pair<Hazards*, bool>> accesses_;
  std::vector<VkImageMemoryBarrier2> transitions_;
};

}  // namespace sconce::gpu

#pragma once

#include <cstring>
#include <list>
#include <variant>

#include "gpu/bound_pipeline.hpp"
#include "gpu/descriptor_set.hpp"
#include "gpu/pass_timer.hpp"

namespace sconce::gpu {

struct Groups {
  uint32_t x = 1, y = 1, z = 1;
};

/// The arguments of an indirect dispatch.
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

/// One side of a barrier.
struct Scope {
  VkPipelineStageFlags2 stages = 0;
  VkAccessFlags2 accesses = 0;

  constexpr Scope operator|(Scope other) const { return {stages | other.stages, accesses | other.accesses}; }
};

/// Records GPU work. This is the one place that makes barriers: each command is given its resources, and its shader
/// declares which it reads and writes.
///
/// The commands between two barriers are an epoch, and may run at once. Dispatches, fills and copies between buffers
/// are queued, each in the first epoch that follows all it conflicts with (list scheduling), so chains that have
/// nothing to do with each other share their barriers. Any other command first writes the queue to the command buffer.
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
  /// Until the next `begin`, a pass may share epochs with those before it. Passes then share their time equally.
  void overlapPasses() { overlapsPasses_ = true; }
  /// Lets the GPU start on what is recorded so far, while the rest of the submission is.
  void sendAhead();
  /// Until the next `begin`, each pass is sent by itself, so that a system can switch to other work between them.
  void sendEachPass() { sendsEachPass_ = true; }
  /// Submits what is recorded so far and carries on, so that a large upload holds staging memory for two batches at
  /// most.
  void flush();
  /// Returns the submission's number.
  uint64_t submit();
  /// Readies a command pool for the next `begin`. Resetting one can take a tenth of a millisecond, which is better
  /// spent while the GPU is busy.
  void prepareNext();
  /// The command buffer, for the caller to record into. All queued work is written to it first.
  [[nodiscard]] VkCommandBuffer handle();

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
  void copy(const Buffer& from, const Buffer& to, VkDeviceSize size, VkDeviceSize fromOffset = 0,
            VkDeviceSize toOffset = 0);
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
    bool isReset = true;
  };

  struct Dispatch {
    BoundPipeline pipeline;
    Groups groups;
    VkBuffer arguments = VK_NULL_HANDLE;  // In place of the groups.
    VkDeviceSize offset = 0;
  };
  struct Fill {
    VkBuffer buffer;
    VkDeviceSize offset, size;
    uint32_t value;
  };
  struct Copy {
    VkBuffer from, to;
    VkBufferCopy region;
  };
  using Work = std::variant<Dispatch, Fill, Copy>;

  struct Queued {
    uint64_t epoch;
    const char* pass;
    std::size_t work;  // In `work_`.
  };

  Recording& freeRecording();
  void reset(Recording& recording);
  void beginRecording(bool keepStaging);
  void beginPart(std::size_t part);
  void endPart();
  uint64_t submitRecording();
  [[nodiscard]] VkCommandBuffer buffer() const { return current_->buffers[part_]; }
  void label(const char* pass);

  /// Notes that the next command reads or writes a resource.
  void access(Hazards& hazards, bool writes);
  void access(Image::Objects& image, bool writes, VkImageLayout layout);
  /// Records `epoch` as the last read or write of the resources that were noted.
  void noteAccesses(uint64_t epoch);
  void enqueue(const Work& work);
  void enqueueDispatch(const Pipeline& pipeline, const Bindings& bindings, Push push, Groups groups,
                       VkBuffer arguments = VK_NULL_HANDLE, VkDeviceSize offset = 0);
  void writeQueue();
  void writeEpoch(std::span<const Queued> commands);
  void write(const Dispatch& dispatch);
  void write(const Fill& fill);
  void write(const Copy& copy);
  /// For a copy that is not queued: puts a barrier before it if its uses need one.
  void beginCopy();
  /// Ends the epoch. It names only the stages that are given, so one between dispatches flushes none of the
  /// rasteriser's caches.
  void barrier(Scope before, Scope after, std::span<VkImageMemoryBarrier2> transitions);
  /// After all that is queued, and with the next command's transitions.
  void barrierNow(Scope before, Scope after);

  Device& device_;
  std::list<Recording> recordings_;
  Recording* current_ = nullptr;
  std::size_t part_ = 0;
  PassTimer* timer_ = nullptr;
  const char* pass_ = nullptr;   // That is being recorded.
  const char* label_ = nullptr;  // That is open in the command buffer.
  bool sendsEachPass_ = false, overlapsPasses_ = false;

  uint64_t epoch_ = 1;       // That the command buffer has got to.
  uint64_t firstEpoch_ = 1;  // That is open to new commands.
  Scope unfinished_;         // What dispatches and copies have not yet waited for.
  std::vector<Queued> queue_;
  std::vector<Work> work_;
  std::vector<std::pair<uint64_t, VkImageMemoryBarrier2>> queuedTransitions_;  // With the epoch that each begins.

  // Of the next command.
  uint64_t earliestEpoch_ = 0;
  std::vector<std::pair<Hazards*, bool>> accesses_;
  std::vector<VkImageMemoryBarrier2> transitions_;

  // Kept for their memory.
  std::vector<ResourceUse> uses_;
  std::vector<VkImageMemoryBarrier2> dueTransitions_;
  std::vector<std::string_view> timedPasses_;
};

}  // namespace sconce::gpu

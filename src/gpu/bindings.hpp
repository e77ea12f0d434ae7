#pragma once

#include <array>
#include <initializer_list>

#include "gpu/spirv.hpp"
#include "gpu/staging.hpp"

namespace sconce::gpu {

class Bindings;
class DescriptorSet;

/// A resource, and the number by which a shader knows it.
struct Binding {
  Binding() = default;
  Binding(uint32_t at, const Buffer& resource);
  Binding(uint32_t at, const Staged& resource);
  /// With no sampler, a sampled image gets the nearest one.
  Binding(uint32_t at, const Image& resource, VkSampler with = VK_NULL_HANDLE, uint32_t mip = Image::kAllMips);

  uint32_t number = 0;
  VkDescriptorBufferInfo range{};
  Buffer::Objects* buffer = nullptr;  ///< Null for an image, and for staged memory, which needs no barrier.
  Image::Objects* image = nullptr;
  VkImageView view = VK_NULL_HANDLE;
  VkSampler sampler = VK_NULL_HANDLE;
};

/// Resources that belong together, such as what a pass returns.
template <class T>
concept Bundle = requires(const T& bundle, Bindings& bindings) {
  bundle.bindTo(bindings);
};

/// All that one dispatch or draw may use. Nothing stays bound from one command to the next, so a shader that reads
/// what its command does not list is an error, and never a stale resource.
///
///     commands.dispatch(pipeline, groups, {scene, gbuffer, {kBindingTarget, image}});
class Bindings {
 public:
  /// Set 0 is pushed with each command. The sets after it persist.
  static constexpr uint32_t kSetCount = 3;

  /// A resource or a bundle.
  class Part {
   public:
    template <class... Resource>
    Part(uint32_t number, const Resource&... resource) : binding_(number, resource...) {}
    template <Bundle T>
    Part(const T& bundle)  // NOLINT(google-explicit-constructor)
        : bundle_(&bundle), bind_([](const void* from, Bindings& to) { static_cast<const T*>(from)->bindTo(to); }) {}

   private:
    friend class Bindings;
    Binding binding_;
    const void* bundle_ = nullptr;
    void (*bind_)(const void*, Bindings&) = nullptr;
  };

  Bindings(std::initializer_list<Part> parts) { add(parts); }

  /// Throws std::logic_error if a number is given two resources.
  void add(std::initializer_list<Part> parts);
  void add(uint32_t set, const DescriptorSet& descriptors) { sets_.at(set) = &descriptors; }
  void bindTo(Bindings& other) const;

  /// Each is null if it was not given.
  [[nodiscard]] const Binding* find(uint32_t number) const {
    return places_.at(number) == 0 ? nullptr : &bindings_[places_[number] - 1];
  }
  [[nodiscard]] const DescriptorSet* set(uint32_t index) const { return sets_.at(index); }

 private:
  void add(const Binding& binding);

  std::array<Binding, 40> bindings_;
  uint8_t count_ = 0;
  std::array<uint8_t, kTexelAliasOffset> places_{};  // By number: one more than its index in `bindings_`, or 0.
  std::array<const DescriptorSet*, kSetCount> sets_{};
};

}  // namespace sconce::gpu

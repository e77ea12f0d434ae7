#pragma once

#include <algorithm>
#include <span>

#include "gpu/growing_buffer.hpp"
#include "render/common/pipelines.hpp"

namespace sconce::render {

/// What the scene's tables need to record their uploads.
struct Uploader {
  gpu::Commands& commands;
  Pipelines& pipelines;

  /// Copies `recordWords` words to each of `places`, in one dispatch however scattered they are.
  void scatter(const gpu::Buffer& table, std::span<const uint32_t> places, const void* records,
               uint32_t recordWords) const;

  /// Runs a workgroup for each of `parts`, which the shader finds at `binding`, in as many dispatches as that takes.
  template <class Part>
  void dispatchParts(const Shader& shader, const gpu::Bindings& bindings, uint32_t binding,
                     std::span<const Part> parts) const {
    constexpr std::size_t kMaxGroups = 65535;
    for (std::size_t first = 0; first < parts.size(); first += kMaxGroups) {
      const auto some = parts.subspan(first, std::min(kMaxGroups, parts.size() - first));
      commands.dispatch(pipelines(shader), gpu::Groups{static_cast<uint32_t>(some.size())},
                        {bindings, {binding, commands.stage(some)}});
    }
  }
};

/// An array of records on the GPU, of which only the changed ones are sent.
template <class Record>
class Table {
 public:
  explicit Table(const char* name) : storage_(name) {}

  /// At most once for each index between two uploads.
  void set(uint32_t index, const Record& record) {
    places_.push_back(index);
    records_.push_back(record);
    size_ = std::max(size_, index + 1);
  }

  /// Returns how many records were sent.
  uint32_t upload(const Uploader& uploader) {
    const auto count = static_cast<uint32_t>(places_.size());
    storage_.reserve(uploader.commands, VkDeviceSize{size_} * sizeof(Record));
    uploader.scatter(storage_.buffer(), places_, records_.data(), sizeof(Record) / 4);
    places_.clear();
    records_.clear();
    constexpr uint32_t kMaxKept = 16384;  // The memory of a whole level's upload is freed.
    if (count > kMaxKept) records_.shrink_to_fit();
    return count;
  }

  [[nodiscard]] const gpu::Buffer& buffer() const { return storage_.buffer(); }
  /// One past the highest index ever set.
  [[nodiscard]] uint32_t size() const { return size_; }

 private:
  gpu::GrowingBuffer storage_;
  std::vector<uint32_t> places_;
  std::vector<Record> records_;
  uint32_t size_ = 0;
};

}  // namespace sconce::render

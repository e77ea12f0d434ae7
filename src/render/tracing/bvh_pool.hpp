#pragma once

#include "gpu/buffer_pool.hpp"
#include "mesh/bvh.hpp"
#include "render/gpu_scene/table.hpp"
#include "render/gpu_scene/upload_budget.hpp"
#include "render/tracing/tracing_types.h"

namespace sconce::render {

/// The GPU's array of all trees.
class BvhPool {
 public:
  using Range = gpu::BufferPool::Range;

  void reserve(gpu::Commands& commands, std::size_t words);
  Range allocate(gpu::Commands& commands, std::size_t words);
  void release(Range& range) { words_.release(std::exchange(range, {})); }

  /// Adds a mesh's tree, followed by the list of its nodes.
  Range addMesh(gpu::Commands& commands, const Bvh& tree);
  /// Likewise, over as many calls as the budget needs, and one tree after another. `range` is empty for the first call.
  /// Returns whether the tree is whole.
  bool streamMesh(gpu::Commands& commands, const Bvh& tree, Range& range, UploadBudget& budget);
  /// Writes a tree over the range, or over another if its size has changed. At most once between two uploads.
  void write(gpu::Commands& commands, const Bvh& tree, Range& range);
  /// `number` is below kRootCount.
  void writeRoot(uint32_t number, std::span<const uvec4, kNodeWords> node);
  void upload(const Uploader& uploader);

  [[nodiscard]] const gpu::Buffer& buffer() const { return words_.buffer(); }

 private:
  void sendMesh(gpu::Commands& commands, const Bvh& tree, Range range, uint32_t first, uint32_t count);
  void noteWritten(uint32_t address);

  gpu::BufferPool words_{"the BVH", sizeof(uvec4)};
  std::vector<uvec4> written_;
  std::vector<uint32_t> places_;
  uint32_t streamed_ = 0;  // Words, of the tree that is on its way.
};

}  // namespace sconce::render

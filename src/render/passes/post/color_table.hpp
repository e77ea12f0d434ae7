#pragma once

#include <filesystem>

#include <sconce/load_options.hpp>

#include "render/common/pending_image.hpp"
#include "render/passes/post/post_types.h"

namespace sconce::render {

/// A .cube file on the GPU.
class ColorTable {
 public:
  /// With an empty path there is no table.
  ColorTable(gpu::Device& device, const std::filesystem::path& path, const ReadCallback& read = {});

  /// Fills in what `look` says of the table, too.
  const gpu::Image& imageFor(gpu::Commands& commands, Look& look);

 private:
  PendingImage image_;
  uint32_t size_ = 0;
  vec3 domainMin_{0}, domainMax_{1};
};

}  // namespace sconce::render

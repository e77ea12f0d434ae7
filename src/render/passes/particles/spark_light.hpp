#pragma once

#include "gpu/resources.hpp"

namespace sconce::render {

/// Fixed-point RGB for each pixel of the picture, row by row. The reader sets them back to 0.
struct SparkLight {
  const gpu::Buffer& sums;
  float nitsPerStep;
};

}  // namespace sconce::render

#pragma once

#include "gpu/resources.hpp"

namespace sconce::render {

/// Three whole numbers for each pixel of the picture, row by row. Whoever takes them leaves them 0.
struct SparkLight {
  const gpu::Buffer& sums;
  float nitsPerStep;
};

}  // namespace sconce::render

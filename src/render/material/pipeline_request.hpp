#pragma once

#include <functional>

#include "gpu/pipeline.hpp"

namespace sconce::render {

/// One of an effect's pipelines, to be built between frames.
struct PipelineRequest {
  std::function<gpu::Pipeline()> build;                ///< Any thread may call it, while the effect's program lives.
  std::function<void(uint32_t, gpu::Pipeline)> adopt;  ///< Gives it to its pass, with the effect's number.
};

}  // namespace sconce::render

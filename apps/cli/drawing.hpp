#pragma once

#include <atomic>

#include <sconce/renderer.hpp>

#include "options.hpp"

namespace sconce::cli {

/// A renderer and one view of it, made as the options say, with a count of what validation reports.
class Drawing {
 public:
  Drawing(const Scene& scene, const Settings& settings, const Options& options);

  [[nodiscard]] Renderer& renderer() { return gpu_->renderer; }
  [[nodiscard]] View& view() { return gpu_->view; }

  /// Throws if there has been a validation message.
  void check() const;
  /// Warns of what the last frame had no room for, destroys the renderer, which validation also watches, and checks.
  void finish();

 private:
  struct Gpu {
    Gpu(const Scene& scene, const RendererOptions& options, Size size)
        : renderer(scene, options), view(renderer, size) {}
    Renderer renderer;
    View view;
  };

  std::atomic<int> validationMessages_ = 0;
  std::unique_ptr<Gpu> gpu_;
};

}  // namespace sconce::cli

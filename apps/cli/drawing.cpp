#include "drawing.hpp"

#include <cmath>

#include "text.hpp"

namespace sconce::cli {

Drawing::Drawing(const Scene& scene, const Settings& settings, const Options& options) {
  const auto log = [this, validate = options.validate](LogLevel level, std::string_view line) {
    if (validate && level == LogLevel::kError) ++validationMessages_;
    tell((level == LogLevel::kWarning ? "warning: " : "error: ") + std::string(line));
  };
  const RendererOptions wanted{
      .settings = settings, .device = options.device, .validate = options.validate, .log = log, .look = false};
  gpu_ = std::make_unique<Gpu>(scene, wanted, options.size);
}

void Drawing::check() const {
  if (validationMessages_ == 0) return;
  throw Error(ErrorCode::kDeviceFault, "validation failed; messages: " + std::to_string(validationMessages_));
}

void Drawing::finish() {
  view().wait();
  const Statistics& last = view().statistics();
  if (last.lightsDropped > 0) {
    tell("warning: lights in view with no slot in lighting=fixed16: " + std::to_string(last.lightsDropped));
  }
  if (last.lightsOverShadowBudget > 0) {
    tell("warning: lights with no room in shadow_memory_mb: " + std::to_string(last.lightsOverShadowBudget));
  }
  if (last.texturesReduced > 0) {
    tell("warning: textures that lack their finest levels, to fit texture_memory_mb: " +
         std::to_string(last.texturesReduced));
  }
  if (last.fallbackMemoryMb > 0) {
    tell("warning: MB that the GPU's own memory had no room for: " +
         std::to_string(std::lround(last.fallbackMemoryMb)) + "; try --set quality=low");
  }
  gpu_.reset();
  check();
}

}  // namespace sconce::cli

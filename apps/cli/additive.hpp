#pragma once

#include <functional>

#include <sconce/animator.hpp>

namespace sconce::cli {

/// What --additive asks for.
struct Additive {
  std::string clip;
  PlayOptions how{.additive = true};  ///< Its weight, mask and reference.
  /// The seconds at which it stands still, or with `holdsEnd` its last frame, once that is reached.
  std::optional<double> heldAt;
  bool holdsEnd = false;
};

/// NAME[:WEIGHT][,reference=CLIP[@SECONDS]|bind][,mask=JOINT]...[,hold[=SECONDS]]. A clip's own name may have any of
/// that punctuation. Throws UsageError.
Additive parseAdditive(std::string text, const std::function<bool(const std::string&)>& isClip);

}  // namespace sconce::cli

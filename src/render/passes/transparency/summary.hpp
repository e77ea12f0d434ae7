#pragma once

#include "gpu/bindings.hpp"
#include "render/passes/transparency/transparency_types.h"

namespace sconce::render {

/// For summary.glsl.
struct TransparencySummary {
  const gpu::Buffer& buffer;
  bool written;  ///< Otherwise there is nothing transparent, and shaders must not read it.

  void bindTo(gpu::Bindings& bindings) const { bindings.add({{kBindingSummaries, buffer}}); }
};

/// For shaded_fragment.glsl.
struct FragmentLists {
  const gpu::Buffer &fragments, &heads, &work;
  bool written;  ///< Likewise.

  void bindTo(gpu::Bindings& bindings) const {
    bindings.add({{kBindingFragments, fragments}, {kBindingFragmentHeads, heads}, {kBindingTransparencyWork, work}});
  }
};

}  // namespace sconce::render

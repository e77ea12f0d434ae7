#pragma once

#include "scene/shapes.hpp"

namespace sconce {

/// Conservative bounds of a model whose pose is out of date.
struct ModelReach {
  std::uint32_t placement = 0;
  Ball ball;        ///< World space, around every pose that its clips can give.
  float light = 0;  ///< The longest range among its lights.
};

/// A view's occlusion queries: whether a model, or its shadow, is hidden.
class Walls {
 public:
  virtual ~Walls() = default;

  [[nodiscard]] virtual bool hide(const ModelReach& model) = 0;
  [[nodiscard]] virtual bool hideShadowOf(const ModelReach& model) = 0;
};

}  // namespace sconce

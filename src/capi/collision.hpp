#pragma once

#include "capi/boundary.hpp"

struct sconce_solids {
  std::unique_ptr<sconce::Solids> owned;  ///< Null if they are a level's.
  sconce::Solids* solids = owned.get();
};

namespace sconce::capi {

inline Solid solidOf(const sconce_solid& solid) {
  return {fromC(solid.box), solid.to_world == nullptr ? Mat4{} : matrixOf(solid.to_world)};
}

}  // namespace sconce::capi

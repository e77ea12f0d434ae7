#pragma once

#include <sconce/scene.hpp>

#include "gpu/support/pictures.hpp"

namespace sconce::test {

/// Direct light by rays and the glTF formulas, with flat shading and no textures. Lights must have no parents.
HdrImage traceRays(const Scene& scene, const Camera& camera, Size size);

/// Each pixel is, within 2%, between the darkest and the brightest of the truth up to `slack` pixels away: an edge
/// may be blurred or moved that far, and all else must be right.
testing::AssertionResult sameButForEdges(const HdrImage& actual, const HdrImage& truth, int slack = 2);

/// The sum of the differences over the sum of the truth.
float relativeError(const HdrImage& actual, const HdrImage& truth);

}  // namespace sconce::test

#pragma once

#include "animation/rig.hpp"

namespace sconce {

void findLocalMatrices(std::span<const JointBlock> pose, std::span<MatrixBlock> local);

/// Finds the matrix in the model's space of each joint that is in a skeleton.
void chainSkeleton(const Rig& rig, std::span<const MatrixBlock> local, std::span<Matrix> inModel);

/// Writes the matrices that move a skin's vertices, both in blocks and one by one. Returns whether `matrices` changed.
bool findSkinMatrices(const Rig::Skin& skin, std::span<const Matrix> inModel, std::span<MatrixBlock> blocks,
                      std::span<Affine> matrices);

/// Whether any of the matrices has a negative determinant.
bool anyMirrors(std::span<const MatrixBlock> blocks);

}  // namespace sconce

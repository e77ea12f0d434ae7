#include "animation/skinning.hpp"

#include <algorithm>
#include <cstring>

namespace sconce {
namespace {

[[gnu::always_inline]] inline std::array<Float4, 4> transposed(Float4 a, Float4 b, Float4 c, Float4 d) {
  const Float4 lowAb = shuffle<0, 4, 1, 5>(a, b), highAb = shuffle<2, 6, 3, 7>(a, b);
  const Float4 lowCd = shuffle<0, 4, 1, 5>(c, d), highCd = shuffle<2, 6, 3, 7>(c, d);
  return {shuffle<0, 1, 4, 5>(lowAb, lowCd), shuffle<2, 3, 6, 7>(lowAb, lowCd), shuffle<0, 1, 4, 5>(highAb, highCd),
          shuffle<2, 3, 6, 7>(highAb, highCd)};
}

[[gnu::always_inline]] inline MatrixBlock toMatrixBlock(const Matrix& a, const Matrix& b, const Matrix& c,
                                                        const Matrix& d) {
  const auto column = [&](Float4 Matrix::*of) {
    const auto rows = transposed(a.*of, b.*of, c.*of, d.*of);
    return VectorBlock{rows[0], rows[1], rows[2]};
  };
  return {column(&Matrix::x), column(&Matrix::y), column(&Matrix::z), column(&Matrix::origin)};
}

/// Writes the four matrices as they lie in an array of Affine.
[[gnu::always_inline]] inline void storeAsAffines(const MatrixBlock& m, void* target) {
  static_assert(sizeof(MatrixBlock) == kBlockJoints * sizeof(Affine));
  const auto writeThird = [target](std::size_t third, const std::array<Float4, 4>& lanes) {
    std::byte* place = static_cast<std::byte*>(target) + third * sizeof(Float4);
    const auto write = [&](std::size_t i) { std::memcpy(place + i * sizeof(Affine), &lanes[i], sizeof(Float4)); };
    // As a loop it would not be unrolled.
    write(0);
    write(1);
    write(2);
    write(3);
  };
  writeThird(0, transposed(m.x.x, m.x.y, m.x.z, m.y.x));
  writeThird(1, transposed(m.y.y, m.y.z, m.z.x, m.z.y));
  writeThird(2, transposed(m.z.z, m.origin.x, m.origin.y, m.origin.z));
}

}  // namespace

void findLocalMatrices(std::span<const JointBlock> pose, std::span<MatrixBlock> local) {
  for (std::size_t i = 0; i < pose.size(); ++i) local[i] = toMatrices(pose[i]);
}

void chainSkeleton(const Rig& rig, std::span<const MatrixBlock> local, std::span<Matrix> inModel) {
  static constexpr Matrix kModel;
  for (const std::uint32_t joint : rig.skeleton) {
    const std::uint32_t parent = rig.joints[joint].parent, lane = joint % kBlockJoints;
    const Matrix& above = parent == kNone ? kModel : inModel[parent];
    const auto turned = [&](const VectorBlock& v) {
      return above.x * v.x[lane] + above.y * v.y[lane] + above.z * v.z[lane];
    };
    const MatrixBlock& m = local[joint / kBlockJoints];
    const Float4 x = turned(m.x), y = turned(m.y), z = turned(m.z), origin = turned(m.origin) + above.origin;
    inModel[joint] = {x, y, z, origin};
  }
}

bool findSkinMatrices(const Rig::Skin& skin, std::span<const Matrix> inModel, std::span<MatrixBlock> blocks,
                      std::span<Affine> matrices) {
  bool changed = false;
  const std::size_t count = skin.joints.size();
  for (std::size_t first = 0; first < count; first += kBlockJoints) {
    const auto at = [&](std::size_t lane) -> const Matrix& {
      return inModel[skin.joints[std::min(first + lane, count - 1)]];
    };
    const MatrixBlock joints = toMatrixBlock(at(0), at(1), at(2), at(3));
    const MatrixBlock& bind = skin.inverseBindBlocks[first / kBlockJoints];
    MatrixBlock& block = blocks[first / kBlockJoints];
    block.x = transformVector(joints, bind.x);
    block.y = transformVector(joints, bind.y);
    block.z = transformVector(joints, bind.z);
    block.origin = transformVector(joints, bind.origin) + joints.origin;

    const std::span<Affine> target = matrices.subspan(first, std::min<std::size_t>(kBlockJoints, count - first));
    if (changed && target.size() == kBlockJoints) {
      storeAsAffines(block, target.data());
      continue;
    }
    std::array<Affine, kBlockJoints> found;
    storeAsAffines(block, found.data());
    changed = changed || !std::equal(target.begin(), target.end(), found.begin());
    for (std::size_t i = 0; i < target.size(); ++i) target[i] = found[i];
  }
  return changed;
}

bool anyMirrors(std::span<const MatrixBlock> blocks) {
  Mask4 mirrors{};
  for (const auto& [a, b, c, origin] : blocks) {
    mirrors |= a.x * (b.y * c.z - b.z * c.y) + a.y * (b.z * c.x - b.x * c.z) + a.z * (b.x * c.y - b.y * c.x) < 0;
  }
  return anyLane(mirrors);
}

}  // namespace sconce

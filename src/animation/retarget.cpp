#include "animation/retarget.hpp"

#include <algorithm>
#include <unordered_map>

#include <glm/matrix.hpp>

namespace sconce {
namespace {

/// "mixamorig:LeftArm", "Armature|leftarm" and "mixamorig_LeftArm" all become "leftarm".
std::string plainName(std::string_view name) {
  std::string plain(name.substr(name.find_last_of(":|") + 1));
  for (char& c : plain) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  // Some exporters drop the colon or replace it.
  constexpr std::string_view kMixamo = "mixamorig";
  if (plain.starts_with(kMixamo)) plain.erase(0, plain.find_first_not_of("0123456789_", kMixamo.size()));
  return plain;
}

/// For each source joint, the target's joint or kNone. An exact name wins, then a joint of the skeleton.
std::vector<std::uint32_t> matchJoints(const Rig& source, const Rig& target) {
  std::vector<std::uint32_t> matches(source.joints.size(), kNone);
  std::vector<bool> taken(target.joints.size());
  for (const bool exact : {true, false}) {
    const auto keyOf = [&](const std::string& name) { return exact ? name : plainName(name); };
    std::unordered_map<std::string, std::uint32_t> byName;
    for (const std::uint32_t joint : target.skeleton) byName.emplace(keyOf(target.names[joint]), joint);
    for (std::uint32_t joint = 0; joint < taken.size(); ++joint) byName.emplace(keyOf(target.names[joint]), joint);
    byName.erase("");
    const auto match = [&](std::uint32_t joint) {
      const auto found = byName.find(keyOf(source.names[joint]));
      if (matches[joint] != kNone || found == byName.end() || taken[found->second]) return;
      matches[joint] = found->second;
      taken[found->second] = true;
    };
    for (const std::uint32_t joint : source.skeleton) match(joint);
    for (std::uint32_t joint = 0; joint < matches.size(); ++joint) match(joint);
  }
  return matches;
}

/// A rig's rest pose in the model's space.
struct RestPose {
  explicit RestPose(const Rig& of) : rig(of), matrices(restMatrices(of)) {
    for (std::uint32_t joint = 0; joint < matrices.size(); ++joint) {
      rotations.push_back(rotationProduct(parentRotation(joint), rig.rest.joint(joint).rotation));
    }
  }
  [[nodiscard]] Float4 parentRotation(std::uint32_t joint) const {
    return rig.joints[joint].parent == kNone ? kNoRotation : rotations[rig.joints[joint].parent];
  }
  [[nodiscard]] glm::mat3 parentBasis(std::uint32_t joint) const {
    return rig.joints[joint].parent == kNone ? glm::mat3(1) : glm::mat3(toAffine(matrices[rig.joints[joint].parent]));
  }
  [[nodiscard]] glm::vec3 bone(std::uint32_t from, std::uint32_t to) const {
    return toVec3(matrices[to].origin - matrices[from].origin);
  }

  const Rig& rig;
  std::vector<Matrix> matrices;
  std::vector<Float4> rotations;
};

Float4 shortestTurn(const glm::vec3& from, const glm::vec3& to) {
  const glm::vec3 a = glm::normalize(from), b = glm::normalize(to), axis = glm::cross(a, b);
  return unitRotation(Float4{axis.x, axis.y, axis.z, 1 + glm::dot(a, b)});
}

class Fitting {
 public:
  Fitting(const ClipData& clip, const Rig& source, const Rig& target)
      : source_(source), target_(target), matches_(matchJoints(source, target)) {
    measureSize();
    alignBones(clip);
  }

  [[nodiscard]] std::uint32_t matchOf(std::uint32_t joint) const { return matches_[joint]; }

  /// Each map is affine, so tangents take its linear part and curves keep their shape.
  void fit(ChannelData& channel, std::uint32_t from) const {
    const std::uint32_t to = matches_[from];
    const JointPose sourceRest = source_.rig.rest.joint(from), targetRest = target_.rig.rest.joint(to);
    channel.node = target_.rig.joints[to].node;
    if (channel.path == ChannelPath::kWeights) return;

    const Float4 before = rotationProduct(conjugate(target_.parentRotation(to)), source_.parentRotation(from));
    const Float4 after = rotationProduct(conjugate(source_.rotations[from]), target_.rotations[to]);
    const glm::mat3 basis = target_.parentBasis(to);
    const Matrix travel =
        toMatrix(Affine(std::isnormal(glm::determinant(basis)) ? glm::inverse(basis) * source_.parentBasis(from) * size_
                                                               : glm::mat3(0)));
    const Float4 one{1, 1, 1, 1}, growth = targetRest.scale / (sourceRest.scale == 0 ? one : sourceRest.scale);

    const std::size_t width = channel.path == ChannelPath::kRotation ? 4 : 3;
    for (std::size_t row = 0; row < channel.values.size() / width; ++row) {
      const bool tangent = channel.interpolation == Interpolation::kCubic && row % 3 != 1;
      Float4 value{};
      for (std::size_t i = 0; i < width; ++i) value[i] = channel.values[row * width + i];
      if (channel.path == ChannelPath::kRotation) {
        value = rotationProduct(rotationProduct(before, value), after);
      } else if (channel.path == ChannelPath::kScale) {
        value *= growth;
      } else {
        value = tangent ? transformVector(travel, value)
                        : targetRest.translation + transformVector(travel, value - sourceRest.translation);
      }
      for (std::size_t i = 0; i < width; ++i) channel.values[row * width + i] = value[i];
    }
  }

 private:
  /// Calls `visit(parent, child)` for each source bone whose two ends have a match.
  template <class Visit>
  void forEachBone(Visit visit) const {
    for (std::uint32_t child = 0; child < matches_.size(); ++child) {
      const std::uint32_t parent = source_.rig.joints[child].parent;
      if (parent != kNone && matches_[child] != kNone && matches_[parent] != kNone) visit(parent, child);
    }
  }

  void measureSize() {
    float sourceLength = 0, targetLength = 0;
    forEachBone([&](std::uint32_t parent, std::uint32_t child) {
      sourceLength += glm::length(source_.bone(parent, child));
      targetLength += glm::length(target_.bone(matches_[parent], matches_[child]));
    });
    if (std::isnormal(targetLength / sourceLength)) size_ = targetLength / sourceLength;
  }

  /// Turns the target's rest pose into the source's, say from an A to a T. A joint with several children, or none,
  /// has no direction of its own and follows its parent.
  void alignBones(const ClipData& clip) {
    std::vector<int> children(matches_.size());
    forEachBone([&](std::uint32_t parent, std::uint32_t) { ++children[parent]; });
    std::vector<bool> turns(matches_.size());
    for (const ChannelData& channel : clip.channels) {
      if (channel.path == ChannelPath::kRotation) turns[source_.rig.jointOf(channel.node)] = true;
    }
    std::unordered_map<std::uint32_t, Float4> own;
    forEachBone([&](std::uint32_t parent, std::uint32_t child) {
      const glm::vec3 from = target_.bone(matches_[parent], matches_[child]), to = source_.bone(parent, child);
      // The way from a root on the ground to the hips is where the model stands, and no bone.
      const bool grounded = length4(source_.matrices[parent].origin) < 1e-3F * glm::length(to);
      if (children[parent] == 1 && turns[parent] && !grounded) own[matches_[parent]] = shortestTurn(from, to);
    });
    std::vector<Float4> corrections(target_.rotations.size(), kNoRotation);
    for (std::uint32_t joint = 0; joint < corrections.size(); ++joint) {
      const std::uint32_t parent = target_.rig.joints[joint].parent;
      if (parent != kNone) corrections[joint] = corrections[parent];
      if (const auto found = own.find(joint); found != own.end()) corrections[joint] = found->second;
      target_.rotations[joint] = rotationProduct(corrections[joint], target_.rotations[joint]);
    }
  }

  RestPose source_, target_;
  std::vector<std::uint32_t> matches_;
  float size_ = 1;
};

}  // namespace

RetargetedClip retarget(const ClipData& clip, const Rig& source, const Rig& target) {
  const Fitting fitting(clip, source, target);
  RetargetedClip result{{clip.name, clip.duration}};
  for (const ChannelData& channel : clip.channels) {
    const std::uint32_t joint = source.jointOf(channel.node), match = fitting.matchOf(joint);
    const bool morphs = channel.path == ChannelPath::kWeights;
    if (match != kNone && (!morphs || source.joints[joint].weightCount == target.joints[match].weightCount)) {
      fitting.fit(result.clip.channels.emplace_back(channel), joint);
    } else if (std::ranges::find(result.unmatched, source.names[joint]) == result.unmatched.end()) {
      result.unmatched.push_back(source.names[joint]);
    }
  }
  return result;
}

}  // namespace sconce

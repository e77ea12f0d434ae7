#include "animation/match_joints.hpp"

#include <algorithm>
#include <unordered_map>

#include "animation/humanoid.hpp"
#include "core/lower_case.hpp"

namespace sconce {
namespace {

/// "mixamorig:LeftArm", "Armature|leftarm" and "mixamorig_LeftArm" all become "leftarm".
std::string plainName(std::string_view name) {
  std::string plain = lowerCase(name.substr(name.find_last_of(":|") + 1));
  // Some exporters drop the colon or replace it.
  constexpr std::string_view kMixamo = "mixamorig";
  if (plain.starts_with(kMixamo)) plain.erase(0, plain.find_first_not_of("0123456789_", kMixamo.size()));
  return plain;
}

class JointMatcher {
 public:
  JointMatcher(const Rig& source, const Rig& target) : source_(source), target_(target) {}

  /// Does nothing if either joint has been dealt with. `to` may be kNone.
  bool pair(std::uint32_t from, std::uint32_t to) {
    if (settled_[from] || (to != kNone && taken_[to])) return false;
    matches_[from] = to;
    settled_[from] = true;
    if (to != kNone) taken_[to] = true;
    return true;
  }

  void pairByName(bool exact) {
    const auto keyOf = [&](const std::string& name) { return exact ? name : plainName(name); };
    // Each name's joints, the best last.
    std::unordered_map<std::string, std::vector<std::uint32_t>> byName;
    for (const bool inSkeleton : {false, true}) {
      for (auto joint = static_cast<std::uint32_t>(taken_.size()); joint-- > 0;) {
        if (!taken_[joint] && target_.joints[joint].inSkeleton == inSkeleton)
          byName[keyOf(target_.names[joint])].push_back(joint);
      }
    }
    byName.erase("");
    const auto match = [&](std::uint32_t joint) {
      const auto found = byName.find(keyOf(source_.names[joint]));
      if (found != byName.end() && !found->second.empty() && pair(joint, found->second.back()))
        found->second.pop_back();
    };
    for (const std::uint32_t joint : source_.skeleton) match(joint);
    for (std::uint32_t joint = 0; joint < matches_.size(); ++joint) match(joint);
  }

  void pairBodyParts() {
    Humanoid targets = findHumanoid(target_);
    for (const auto& [part, from] : findHumanoid(source_)) {
      const std::vector<std::uint32_t>& to = targets[part];
      const std::size_t count = std::min(from.size(), to.size());
      // The arms hang from the last joint of a spine, so those go together whatever the lengths.
      if (part.kind == BodyPart::kSpine && count > 0) pair(from.back(), to.back());
      for (std::size_t i = 0; i < count; ++i) pair(from[i], to[i]);
    }
  }

  [[nodiscard]] const std::vector<std::uint32_t>& matches() const { return matches_; }

 private:
  const Rig &source_, &target_;
  std::vector<std::uint32_t> matches_ = std::vector<std::uint32_t>(source_.joints.size(), kNone);
  std::vector<bool> settled_ = std::vector<bool>(source_.joints.size());
  std::vector<bool> taken_ = std::vector<bool>(target_.joints.size());
};

/// By joint: whether its name says that it is in an arm or a leg.
std::vector<bool> namedLimbs(const Rig& rig) {
  std::vector<bool> inLimb(rig.joints.size());
  for (const auto& [part, joints] : findHumanoid(rig)) {
    for (const std::uint32_t joint : joints) inLimb[joint] = part.inLimb();
  }
  return inLimb;
}

}  // namespace

std::vector<std::uint32_t> matchJoints(const Rig& source, const Rig& target, const JointMap& map) {
  JointMatcher matcher(source, target);
  for (const auto& [from, to] : map) matcher.pair(from, to);
  matcher.pairByName(true);
  matcher.pairByName(false);
  matcher.pairBodyParts();
  return matcher.matches();
}

bool losesEveryLimb(const Rig& source, const Rig& target, std::span<const std::uint32_t> matches,
                    const std::vector<bool>& moves) {
  const std::vector<bool> sourceLimbs = namedLimbs(source), targetLimbs = namedLimbs(target);
  std::size_t kept = 0, lost = 0;
  bool lostNamedLimb = false, branches = false;
  std::uint32_t lastKept = kNone;
  for (std::uint32_t joint = 0; joint < matches.size(); ++joint) {
    if (!moves[joint]) continue;
    if (matches[joint] == kNone) {
      ++lost;
      lostNamedLimb = lostNamedLimb || sourceLimbs[joint];
      continue;
    }
    if (sourceLimbs[joint] || targetLimbs[matches[joint]]) return false;
    branches = branches || (lastKept != kNone && !source.isWithin(joint, lastKept));
    lastKept = joint;
    ++kept;
  }
  // Without known names, guess from the shape: a torso is a single chain, and two limbs have at least four bones.
  return lostNamedLimb || (!branches && lost >= 4 && lost > kept);
}

}  // namespace sconce

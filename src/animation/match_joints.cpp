#include "animation/match_joints.hpp"

#include <unordered_map>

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

}  // namespace

std::vector<std::uint32_t> matchJoints(const Rig& source, const Rig& target) {
  std::vector<std::uint32_t> matches(source.joints.size(), kNone);
  std::vector<bool> taken(target.joints.size());
  for (const bool exact : {true, false}) {
    const auto keyOf = [&](const std::string& name) { return exact ? name : plainName(name); };
    // Each name's joints, the best last.
    std::unordered_map<std::string, std::vector<std::uint32_t>> byName;
    for (const bool inSkeleton : {false, true}) {
      for (auto joint = static_cast<std::uint32_t>(taken.size()); joint-- > 0;) {
        if (!taken[joint] && target.joints[joint].inSkeleton == inSkeleton)
          byName[keyOf(target.names[joint])].push_back(joint);
      }
    }
    byName.erase("");
    const auto match = [&](std::uint32_t joint) {
      const auto found = byName.find(keyOf(source.names[joint]));
      if (matches[joint] != kNone || found == byName.end() || found->second.empty()) return;
      matches[joint] = found->second.back();
      found->second.pop_back();
      taken[matches[joint]] = true;
    };
    for (const std::uint32_t joint : source.skeleton) match(joint);
    for (std::uint32_t joint = 0; joint < matches.size(); ++joint) match(joint);
  }
  return matches;
}

}  // namespace sconce

#include "animation/humanoid.hpp"

#include <algorithm>
#include <numeric>

#include "core/lower_case.hpp"

namespace sconce {
namespace {

/// A joint whose name is `word` takes the first part from `first` to `last` that has no joint yet.
struct NameRule {
  std::string_view word;
  BodyPart::Kind first, last = first;
  bool ambiguous = first != last;  ///< Applied in a second pass, after the other rules.
};

using enum BodyPart::Kind;

constexpr auto kNameRules = std::to_array<NameRule>({
    {"hips", kHips},
    {"pelvis", kHips},
    {"hip", kHips},
    {"spine", kSpine},
    {"chest", kSpine},
    {"upperchest", kSpine},
    {"abdomen", kSpine},
    {"torso", kSpine},
    {"neck", kNeck},
    {"head", kHead},
    {"shoulder", kShoulder, kUpperArm},
    {"clavicle", kShoulder},
    {"collar", kShoulder},
    {"upperarm", kUpperArm},
    {"uparm", kUpperArm},
    {"forearm", kLowerArm},
    {"lowerarm", kLowerArm},
    {"elbow", kLowerArm},
    {"hand", kHand},
    {"wrist", kHand, kHand, true},
    {"arm", kUpperArm, kHand},
    {"thigh", kUpperLeg},
    {"upperleg", kUpperLeg},
    {"upleg", kUpperLeg},
    {"hip", kUpperLeg, kUpperLeg, true},
    {"calf", kLowerLeg},
    {"shin", kLowerLeg},
    {"lowerleg", kLowerLeg},
    {"knee", kLowerLeg},
    {"foot", kFoot},
    {"ankle", kFoot},
    {"toe", kToes},
    {"toes", kToes},
    {"ball", kToes},
    {"leg", kUpperLeg, kToes},
    {"thumb", kThumb},
    {"index", kIndex},
    {"middle", kMiddle},
    {"ring", kRing},
    {"pinky", kLittle},
    {"little", kLittle},
});

/// Words to ignore: the prefixes of rigging tools, and words that only repeat what the hierarchy says.
constexpr auto kFillers =
    std::to_array<std::string_view>({"mixamorig", "def", "bip", "cc", "base", "joint", "jnt", "bone", "b", "c", "f",
                                     "j", "finger", "proximal", "intermediate", "distal"});

/// Its runs of letters in lower case: "mixamorig:LeftUpLeg2" has "left", "up" and "leg".
std::vector<std::string> wordsOf(std::string_view name) {
  name = name.substr(name.find_last_of(":|") + 1);
  const auto isUpper = [&](std::size_t i) { return i < name.size() && name[i] >= 'A' && name[i] <= 'Z'; };
  const auto isLower = [&](std::size_t i) { return i < name.size() && name[i] >= 'a' && name[i] <= 'z'; };
  std::vector<std::string> words;
  for (std::size_t start = 0, end = 0; start < name.size(); start = std::max(end, start + 1)) {
    end = start;
    while (isUpper(end) && (end == start || !isLower(end + 1))) ++end;
    while (isLower(end)) ++end;
    if (end > start) words.push_back(lowerCase(name.substr(start, end - start)));
  }
  return words;
}

/// A name without its side and its fillers.
std::pair<std::string, BodyPart::Side> readName(std::string_view name) {
  std::string stem;
  BodyPart::Side side = BodyPart::kCenter;
  const std::vector<std::string> words = wordsOf(name);
  for (std::string_view word : words) {
    for (const auto& [spelling, meant] :
         {std::pair<std::string_view, BodyPart::Side>{"left", BodyPart::kLeft}, {"right", BodyPart::kRight}}) {
      if (!word.starts_with(spelling) && word != spelling.substr(0, 1)) continue;
      side = meant;
      word.remove_prefix(std::min(word.size(), spelling.size()));
    }
    if (std::ranges::find(kFillers, word) == kFillers.end()) stem += word;
  }
  // As in "LeftHandIndex1".
  constexpr std::string_view kOfHand = "hand";
  if (stem.starts_with(kOfHand) && stem != kOfHand) stem.erase(0, kOfHand.size());
  return {stem, side};
}

void claimPart(Humanoid& humanoid, const NameRule& rule, BodyPart::Side side, std::uint32_t joint) {
  const bool chain = rule.first == kSpine || rule.first == kNeck || rule.first >= kThumb;
  for (int kind = rule.first; kind <= rule.last; ++kind) {
    std::vector<std::uint32_t>& joints = humanoid[{static_cast<BodyPart::Kind>(kind), side}];
    if (chain || joints.empty()) return joints.push_back(joint);
  }
}

/// Some rigs call every joint from the hips to the head a spine, and some call the upper arm a shoulder.
void correctByHierarchy(Humanoid& humanoid, const Rig& rig) {
  for (const BodyPart::Side side : {BodyPart::kLeft, BodyPart::kRight}) {
    if (humanoid[{kUpperArm, side}].empty() && !humanoid[{kLowerArm, side}].empty())
      humanoid[{kUpperArm, side}].swap(humanoid[{kShoulder, side}]);
  }
  std::vector<std::uint32_t>& spine = humanoid[{kSpine}];
  const std::vector<std::uint32_t>&arm = humanoid[{kUpperArm, BodyPart::kLeft}],
        &leg = humanoid[{kUpperLeg, BodyPart::kLeft}];
  if (spine.empty() || arm.empty() || leg.empty() || !rig.isWithin(arm.front(), spine.front())) return;
  const auto aboveArms =
      std::ranges::find_if(spine, [&](std::uint32_t joint) { return !rig.isWithin(arm.front(), joint); });
  if (aboveArms != spine.end() && humanoid[{kHead}].empty() && humanoid[{kNeck}].empty()) {
    humanoid[{kHead}] = {spine.back()};
    humanoid[{kNeck}].assign(aboveArms, spine.end() - 1);
    spine.erase(aboveArms, spine.end());
  }
  if (humanoid[{kHips}].empty() && rig.isWithin(leg.front(), spine.front())) {
    humanoid[{kHips}] = {spine.front()};
    spine.erase(spine.begin());
  }
}

}  // namespace

Humanoid findHumanoid(const Rig& rig) {
  // Where there is a skin, meshes that are named for the part that they show are no joints.
  std::vector<std::uint32_t> joints = rig.skinJoints();
  if (joints.empty()) {
    joints.resize(rig.joints.size());
    std::iota(joints.begin(), joints.end(), 0U);
  }
  Humanoid humanoid;
  for (const bool ambiguous : {false, true}) {
    for (const std::uint32_t joint : joints) {
      const auto [stem, side] = readName(rig.names[joint]);
      for (const NameRule& rule : kNameRules) {
        if (rule.word == stem && rule.ambiguous == ambiguous &&
            (side != BodyPart::kCenter) == (rule.first >= kShoulder))
          claimPart(humanoid, rule, side, joint);
      }
    }
  }
  correctByHierarchy(humanoid, rig);
  return humanoid;
}

}  // namespace sconce

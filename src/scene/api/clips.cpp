// What gives a model more clips: another model, or keys from code.

#include <set>

#include "animation/retarget.hpp"
#include "scene/access.hpp"
#include "scene/checks.hpp"

namespace sconce {
namespace {

void checkNewClipName(const LoadedModel& model, const std::string& name) {
  if (std::ranges::find(model.data.clips, name, &ClipData::name) == model.data.clips.end()) return;
  refuse(model.data.source + ": there is a clip named '" + name + "' already; give this one a new name");
}

JointMap jointMapOf(std::span<const JointMatch> matches, const LoadedModel& source, const LoadedModel& target) {
  JointMap map;
  std::set<std::uint32_t> taken;
  for (const JointMatch& match : matches) {
    const std::uint32_t to = match.target.empty() ? kNone : target.jointNamed(match.target);
    if (!map.emplace(source.jointNamed(match.source), to).second)
      refuse("the joint map has '" + match.source + "' as a source twice");
    if (to != kNone && !taken.insert(to).second) refuse("the joint map has '" + match.target + "' as a target twice");
  }
  return map;
}

/// Turns the keys of one joint into a channel for each part that they move.
class KeyReader {
 public:
  KeyReader(const LoadedModel& model, const JointKeys& keys, ClipData& clip)
      : keys_(keys), joint_(model.rig.joints[model.jointNamed(keys.joint)]), clip_(clip) {}

  void read() {
    checkEnum(keys_.interpolation, Interpolation::kCubic, "the interpolation" + label_);
    if (keys_.times.empty()) refuse("there are no times" + label_);
    for (const float time : keys_.times) checkRange(time, "a time" + label_, 0);
    if (!std::ranges::is_sorted(keys_.times)) refuse("the times" + label_ + " are out of order");
    const std::size_t before = clip_.channels.size();
    addChannel(ChannelPath::kTranslation, "positions", keys_.positions);
    addChannel(ChannelPath::kRotation, "rotations", keys_.rotations);
    addChannel(ChannelPath::kScale, "scales", keys_.scales);
    addChannel(ChannelPath::kWeights, "morphWeights", keys_.morphWeights, joint_.weightCount);
    if (clip_.channels.size() == before) refuse("there are no values" + label_);
    for (std::size_t row = cubic() ? 1 : 0; row < keys_.rotations.size(); row += cubic() ? 3 : 1) {
      const Quat& q = keys_.rotations[row];
      checkRange(length4(Float4{q.x, q.y, q.z, q.w}), "the length of a rotation" + label_, 1e-6);
    }
    clip_.duration = std::max(clip_.duration, keys_.times.back());
  }

 private:
  [[nodiscard]] bool cubic() const { return keys_.interpolation == Interpolation::kCubic; }

  template <class Value>
  void addChannel(ChannelPath path, const std::string& name, const std::vector<Value>& values, std::size_t width = 1) {
    if (values.empty()) return;
    const std::string what = "the " + name + label_;
    if (const std::size_t needed = keys_.times.size() * width * (cubic() ? 3 : 1); values.size() != needed)
      refuse(what + " must number " + std::to_string(needed) + ", not " + std::to_string(values.size()));
    for (const ChannelData& other : clip_.channels) {
      if (other.node == joint_.node && other.path == path) refuse(what + " are given twice");
    }
    ChannelData channel{joint_.node, path, keys_.interpolation, keys_.times};
    for (const Value& value : values) {
      for (const float number : std::bit_cast<std::array<float, sizeof(Value) / sizeof(float)>>(value)) {
        checkRange(number, what);
        channel.values.push_back(number);
      }
    }
    clip_.channels.push_back(std::move(channel));
  }

  const JointKeys& keys_;
  const Rig::Joint& joint_;
  ClipData& clip_;
  std::string label_ = " of '" + keys_.joint + "' in the clip '" + clip_.name + "'";
};

}  // namespace

std::vector<std::string> Model::addClip(const Model& source, std::string_view clip, std::string_view newName) const {
  return addClip(source, clip, newName, {});
}

std::vector<std::string> Model::addClip(const Model& source, std::string_view clip, std::string_view newName,
                                        const std::vector<JointMatch>& jointMap) const {
  const auto [scene, index] = SceneAccess::resolve(*this, HandleKind::kModel);
  LoadedModel& target = *scene.models[index];
  const LoadedModel& from = *scene.models[SceneAccess::indexIn(scene, source, HandleKind::kModel)];
  const std::size_t original = from.clipNamed(clip);
  RetargetedClip fitted = retarget(from.data.clips[original], from.rig, target.rig, jointMapOf(jointMap, from, target));
  if (!newName.empty()) fitted.clip.name = newName;
  if (fitted.clip.channels.empty() || fitted.lostEveryLimb) {
    refuse(from.data.source + ": no " + (fitted.clip.channels.empty() ? "joint" : "limb") + " that the clip '" +
           std::string(clip) + "' moves has a match in " + target.data.source +
           "; a joint map can match these: " + listOfNames(fitted.unmatched));
  }
  checkNewClipName(target, fitted.clip.name);
  target.addClip(std::move(fitted.clip));
  target.clips.back().isPose = from.clips[original].isPose;
  target.clips.back().events = from.clips[original].events;
  return std::move(fitted.unmatched);
}

void Model::addClip(const ClipDesc& desc) const {
  const auto [scene, index] = SceneAccess::resolve(*this, HandleKind::kModel);
  LoadedModel& model = *scene.models[index];
  if (desc.name.empty()) refuse("a clip needs a name");
  if (desc.keys.empty()) refuse("the clip '" + desc.name + "' has no keys");
  checkNewClipName(model, desc.name);
  ClipData clip{desc.name};
  for (const JointKeys& keys : desc.keys) KeyReader(model, keys, clip).read();
  model.addClip(std::move(clip));
}

void Model::addEvent(std::string_view clip, double time, std::string_view name) const {
  const auto [scene, index] = SceneAccess::resolve(*this, HandleKind::kModel);
  Clip& marked = scene.models[index]->clips[scene.models[index]->clipNamed(clip)];
  time = accepted(time, "the time of the event '" + std::string(name) + "'", 0, marked.duration);
  marked.events.push_back({std::string(name), time});
}

}  // namespace sconce

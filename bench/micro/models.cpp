#include "models.hpp"

#include <cmath>
#include <numbers>
#include <random>

namespace sconce {
namespace {

constexpr std::uint32_t kJoints = 41, kLimbJoints = 8;
constexpr float kBoneLength = 0.1F, kRoomSize = 12, kTurn = 2 * std::numbers::pi_v<float>;

/// A channel of that many seconds, whose `key(phase)` gives the values for a phase from 0 to one turn.
template <class Key>
ChannelData bake(std::size_t node, ChannelPath path, int seconds, const Key& key) {
  ChannelData channel{static_cast<std::uint32_t>(node), path};
  for (int i = 0; i <= 30 * seconds; ++i) {
    channel.times.push_back(static_cast<float>(i) / 30);
    for (const float value : key(kTurn * channel.times.back() / static_cast<float>(seconds)))
      channel.values.push_back(value);
  }
  return channel;
}

ClipData swayingClip(const std::string& name, Vec3 axis) {
  ClipData clip{name, 1};
  for (std::uint32_t joint = 0; joint < kJoints; ++joint) {
    const auto lag = static_cast<float>(joint);
    clip.channels.push_back(bake(joint, ChannelPath::kRotation, 1, [&](float phase) {
      const Quat q = rotationAbout(axis, 0.5F * std::sin(phase + lag));
      return std::array{q.x, q.y, q.z, q.w};
    }));
    clip.channels.push_back(bake(joint, ChannelPath::kTranslation, 1, [&](float phase) {
      return std::array{0.01F * std::sin(phase + lag), kBoneLength, 0.0F};
    }));
  }
  return clip;
}

}  // namespace

ModelData makeCharacter() {
  ModelData model{.source = "character", .materials = {MaterialData{}}, .skins = {SkinData{}}};
  MeshDesc body;
  MeshExtras extras;
  for (std::uint32_t joint = 0; joint < kJoints; ++joint) {
    // Five limbs grow from the first joint.
    const std::uint32_t alongLimb = joint == 0 ? 0 : (joint - 1) % kLimbJoints + 1;
    const std::uint32_t parent = joint == 0 ? kNone : alongLimb == 1 ? 0 : joint - 1;
    const float height = kBoneLength * static_cast<float>(alongLimb + 1);
    model.nodes.push_back({"joint" + std::to_string(joint), parent, {{0, kBoneLength, 0}}});
    model.skins[0].joints.push_back(joint);
    model.skins[0].inverseBinds.emplace_back(1)[3].y = -height;
    body.positions.insert(body.positions.end(),
                          {{-0.1F, height, 0}, {0.1F, height, 0}, {0, height + kBoneLength, 0.1F}});
    extras.influences.insert(extras.influences.end(), 3, {{static_cast<std::uint16_t>(joint)}, {1, 0, 0, 0}});
  }
  model.meshes.push_back({"body", {{buildMeshGeometry(body, extras)}}});
  model.nodes.push_back({.mesh = 0, .skin = 0});
  model.clips = {swayingClip("walk", {1, 0, 0}), swayingClip("run", {1, 1, 0}), swayingClip("shoot", {0, 0, 1})};
  return model;
}

ModelData makeLevel(int roomsAlongASide) {
  ModelData model{.source = "level", .materials = {MaterialData{}}, .lights = {LightDesc{.range = 5}}};
  model.meshes.push_back({"box", {{buildMeshGeometry({.positions = {{-1, -1, -1}, {1, 1, -1}, {1, -1, 1}}})}}});
  std::mt19937 random(1);
  std::uniform_real_distribution<float> share(0, 1);
  const auto add = [&](bool light, Vec3 position) {
    model.nodes.push_back({.transform = {position}, .mesh = light ? kNone : 0, .light = light ? 0 : kNone});
  };
  for (int x = 0; x < roomsAlongASide; ++x) {
    for (int z = 0; z < roomsAlongASide; ++z) {
      for (int i = 0; i < 60 + 16; ++i) {
        add(i >= 60, {(static_cast<float>(x) + share(random)) * kRoomSize, 4 * share(random),
                      (static_cast<float>(z) + share(random)) * kRoomSize});
      }
    }
  }
  ClipData& clip = model.clips.emplace_back(ClipData{"main", 10});
  for (int i = 0; i < 64 + 16; ++i) {
    const Vec3 center{4 * kRoomSize * share(random), 1, 4 * kRoomSize * share(random)};
    clip.channels.push_back(bake(model.nodes.size(), ChannelPath::kTranslation, 10, [&](float phase) {
      return std::array{center.x + 2 * std::cos(phase), center.y, center.z + 2 * std::sin(phase)};
    }));
    add(i >= 64, center);
  }
  return model;
}

}  // namespace sconce

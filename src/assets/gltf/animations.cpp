#include "assets/gltf/animations.hpp"

#include <cstring>

#include "assets/gltf/nodes.hpp"
#include "assets/gltf/pointers.hpp"
#include "assets/limits.hpp"

namespace sconce::gltf {
namespace {

/// One more than the highest joint that moves a vertex; 0 if the mesh is not skinned.
std::size_t jointsNeededBy(const MeshData& mesh) {
  std::size_t count = 0;
  for (const PrimitiveData& primitive : mesh.primitives) {
    for (const JointInfluence& influence : primitive.geometry->influences) {
      count = std::max<std::size_t>(count, std::ranges::max(influence.joints) + 1);
    }
  }
  return count;
}

SkinData readSkin(Json json, const NodeTree& tree, const Buffers& buffers) {
  SkinData skin;
  for (const Json joint : json.need("joints").items())
    skin.joints.push_back(tree.places[joint.index(tree.nodes.size())]);
  limits::check(skin.joints.size(), limits::kSkinJoints, "the number of a skin's joints");
  skin.inverseBinds.resize(skin.joints.size(), Affine(1));
  const Json index = json["inverseBindMatrices"];
  if (!index) return skin;

  Accessor accessor = buffers.accessor(index);
  if (accessor.count < skin.joints.size()) index.fail("there are fewer matrices than joints");
  accessor.count = static_cast<std::uint32_t>(skin.joints.size());
  const std::vector<float> numbers = accessor.finiteNumbers(16, "the inverse bind matrices");
  for (std::size_t joint = 0; joint < skin.joints.size(); ++joint) {
    for (int column = 0; column < 4; ++column) {
      const float* from = &numbers[16 * joint + 4 * static_cast<std::size_t>(column)];
      skin.inverseBinds[joint][column] = {from[0], from[1], from[2]};
    }
  }
  return skin;
}

Interpolation readInterpolation(Json json) {
  const std::string_view name = json.string("LINEAR");
  if (name == "LINEAR") return Interpolation::kLinear;
  if (name == "STEP") return Interpolation::kStep;
  if (name == "CUBICSPLINE") return Interpolation::kCubic;
  json.fail(inQuotes(name) + " is not an interpolation");
}

/// `width` is how many numbers make one value.
void readKeys(Json sampler, std::size_t width, const std::string& label, const Buffers& buffers, ChannelData& channel) {
  channel.interpolation = readInterpolation(sampler["interpolation"]);
  const Accessor input = buffers.accessor(sampler.need("input")), output = buffers.accessor(sampler.need("output"));
  const std::size_t needed = input.count * width * (channel.interpolation == Interpolation::kCubic ? 3 : 1);
  if (input.count == 0) sampler.fail(label + " has a channel with no keys");
  if (std::size_t{output.count} * output.components != needed) {
    sampler.fail("the values of " + label + " do not match its " + std::to_string(input.count) + " key times");
  }
  buffers.reserveDecoded((input.count + needed) * sizeof(float));
  channel.times = input.finiteNumbers(1, "the key times of " + label);
  if (!std::ranges::is_sorted(channel.times)) sampler.fail("the key times of " + label + " are out of order");
  const bool weights = channel.path == ChannelPath::kWeights;
  channel.values = output.finiteNumbers(weights ? output.components : width, "the keys of " + label);

  if (channel.path != ChannelPath::kRotation || channel.interpolation == Interpolation::kCubic) return;
  for (std::size_t first = 0; first < needed; first += 4) {
    const Quat unit = unitRotation(std::span(channel.values).subspan(first).first<4>());
    std::memcpy(&channel.values[first], &unit, sizeof unit);
  }
}

ClipData readClip(Json json, const std::string& label, const Document& document, const NodeTree& tree,
                  const ModelData& model, PointerReader& pointers) {
  constexpr std::array<std::string_view, 4> kPaths{"translation", "rotation", "scale", "weights"};
  ClipData clip{.name = nameOf(json)};
  const std::vector<Json> samplers = json["samplers"].items();
  for (const Json entry : json["channels"].items()) {
    const Json target = entry.need("target"), sampler = samplers[entry.need("sampler").index(samplers.size())];
    std::uint32_t node = target["node"].index(tree.nodes.size());
    std::string_view path = node == kNone ? "" : target.need("path").string();
    if (const Json text = target.extension("KHR_animation_pointer")["pointer"]; text && node == kNone) {
      const Pointer pointer(text.string());
      const auto read = [&](std::size_t width) {
        ChannelData keys;
        readKeys(sampler, width, label, document.buffers, keys);
        clip.duration = std::max(clip.duration, keys.times.back());
        return keys;
      };
      if (pointer.list == "/nodes" && pointer.index < tree.nodes.size() &&
          std::ranges::count(kPaths, pointer.rest) > 0) {
        node = pointer.index;
        path = pointer.rest;
      } else if (!pointers.add(pointer, read, clip)) {
        document.warnings.add("animating " + inQuotes(text.string()) + " is not supported");
      }
    }
    if (node == kNone || tree.places[node] == kNone) continue;
    const auto known = std::ranges::find(kPaths, path);
    if (known == kPaths.end()) {
      document.warnings.add("animating " + inQuotes(path) + " is not supported");
      continue;
    }

    ChannelData channel{.node = tree.places[node], .path = static_cast<ChannelPath>(known - kPaths.begin())};
    std::size_t width = channel.path == ChannelPath::kRotation ? 4 : 3;
    if (channel.path == ChannelPath::kWeights) {
      const std::uint32_t mesh = model.nodes[channel.node].mesh;
      width = mesh == kNone ? 0 : model.meshes[mesh].morphNames.size();
      if (width == 0) continue;
    }
    readKeys(sampler, width, label, document.buffers, channel);
    clip.duration = std::max(clip.duration, channel.times.back());
    clip.channels.push_back(std::move(channel));
  }
  return clip;
}

}  // namespace

void readSkins(const Document& document, const NodeTree& tree, ModelData& model) {
  const std::vector<Json> skins = document.root["skins"].items();
  if (skins.empty()) return;
  std::vector<std::size_t> jointsNeeded;
  jointsNeeded.reserve(model.meshes.size());
  for (const MeshData& mesh : model.meshes) jointsNeeded.push_back(jointsNeededBy(mesh));

  std::vector<std::uint32_t> places(skins.size(), kNone);
  for (std::size_t i = 0; i < model.nodes.size(); ++i) {
    NodeData& node = model.nodes[i];
    if (node.skin != kNone && jointsNeeded[node.mesh] == 0) node.skin = kNone;
    if (node.skin == kNone) continue;
    std::uint32_t& place = places[node.skin];
    if (place == kNone) {
      place = static_cast<std::uint32_t>(model.skins.size());
      model.skins.push_back(readSkin(skins[node.skin], tree, document.buffers));
    }
    node.skin = place;
    const std::size_t jointCount = model.skins[place].joints.size();
    document.buffers.reserveDecoded(jointCount * sizeof(Affine));  // Each skinned node gets a pose.
    if (jointsNeeded[node.mesh] > jointCount) {
      tree.nodes[tree.order[i]].fail("joint index " + std::to_string(jointsNeeded[node.mesh] - 1) + " of mesh " +
                                     inQuotes(model.meshes[node.mesh].name) + " is out of range: its skin has " +
                                     std::to_string(jointCount) + " joints");
    }
  }
}

void readClips(const Document& document, const NodeTree& tree, ModelData& model) {
  if (!document.root["animations"]) return;
  PointerReader pointers(document, tree, model);
  for (const Json json : document.root["animations"].items()) {
    model.clips.push_back(readClip(json, labelOf("clip", json, model.clips.size()), document, tree, model, pointers));
    // glTF forbids a matrix on an animated node; where there is one anyway, the animation wins.
    for (const ChannelData& channel : model.clips.back().channels) {
      const std::uint32_t details = model.nodes[channel.node].details;
      if (details != kNone && channel.path != ChannelPath::kWeights) model.nodeDetails[details].matrix.reset();
    }
  }
}

}  // namespace sconce::gltf

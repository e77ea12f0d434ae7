#include <random>

#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>

#include "support/fixtures.hpp"

namespace sconce::fixtures {
namespace {

/// A random skinned rig with random clips, posed by the scene and again joint by joint with GLM.
class LayersTwin : public testing::TestWithParam<std::uint32_t> {
 protected:
  struct Joint {
    glm::vec3 position{0}, scale{1};
    glm::quat rotation{1, 0, 0, 0};
  };
  struct Layer {
    std::size_t clip = 0;
    PlayOptions options;
  };

  LayersTwin() {
    MeshDesc body;
    MeshExtras extras;
    data.skins.emplace_back();
    for (std::uint32_t i = 0; i < jointCount; ++i) {
      addNode(data, {std::to_string(i), i == 0 ? kNone : pick(i), {point(), rotation(), {1, uniform(0.9F, 1.1F), 1}}});
      data.skins[0].joints.insert(data.skins[0].joints.begin(), i);
      data.skins[0].inverseBinds.emplace_back(matrixOf({toGlm(point()), glm::vec3(1), toGlm(rotation())}));
      // Each joint moves one point, or none, so the bounds are those of the points.
      if (i % 5 == 3) continue;
      body.positions.push_back(point());
      extras.influences.push_back({{static_cast<std::uint16_t>(i)}, {1, 0, 0, 0}});
    }
    const auto points = static_cast<std::uint32_t>(body.positions.size());
    for (std::uint32_t i = 0; i < points; ++i) body.indices.push_back(i);
    body.topology = Topology::kPoints;
    addNode(data, {.mesh = addMesh(data, body, extras), .skin = 0});
    for (int clip = 0; clip < 4; ++clip) addClip(data, std::to_string(clip), randomChannels());
  }

  float uniform(float low, float high) { return std::uniform_real_distribution<float>(low, high)(random); }
  std::uint32_t pick(std::uint32_t count) { return random() % count; }
  Vec3 point() { return {uniform(-1, 1), uniform(-1, 1), uniform(-1, 1)}; }
  Quat rotation() { return turn(point(), pick(3) == 0 ? uniform(-360, 360) : uniform(-30, 30)); }

  std::vector<ChannelData> randomChannels() {
    std::vector<ChannelData> channels;
    const auto add = [&](ChannelData channel) {
      if (pick(4) == 0) return;
      if (channel.times.size() > 1 && pick(3) == 0) channel.times[1] = uniform(0.1F, 1.9F);
      channels.push_back(std::move(channel));
    };
    for (std::uint32_t i = 0; i < jointCount; ++i) {
      add(pick(3) == 0 ? moves(i, {point()}) : moves(i, {point(), point(), point()}));
      add(pick(3) == 0 ? turns(i, {rotation()}) : turns(i, {rotation(), rotation(), rotation()}));
      add(scales(i, {1, uniform(0.9F, 1.1F), 1}));
    }
    return channels;
  }

  static glm::mat4 matrixOf(const Joint& joint) {
    return glm::scale(glm::translate(glm::mat4(1), joint.position) * glm::mat4_cast(joint.rotation), joint.scale);
  }

  [[nodiscard]] Joint restOf(std::uint32_t index) const {
    const Transform& rest = data.nodes[index].transform;
    return {toGlm(rest.position), toGlm(rest.scale), toGlm(rest.rotation)};
  }

  [[nodiscard]] Joint sampled(Joint joint, std::uint32_t index, std::size_t clip, float time) const {
    for (const ChannelData& channel : data.clips[clip].channels) {
      if (channel.node != index) continue;
      const std::size_t from = channel.times.size() > 1 && time >= channel.times[1] ? 1 : 0;
      const std::size_t to = std::min(from + 1, channel.times.size() - 1);
      const float t = from == to ? 0 : (time - channel.times[from]) / (channel.times[to] - channel.times[from]);
      const std::vector<float>& v = channel.values;
      const auto vector = [&](std::size_t key) { return glm::vec3(v[3 * key], v[3 * key + 1], v[3 * key + 2]); };
      const auto quat = [&](std::size_t key) {
        return glm::quat(v[4 * key + 3], v[4 * key], v[4 * key + 1], v[4 * key + 2]);
      };
      if (channel.path == ChannelPath::kTranslation) joint.position = glm::mix(vector(from), vector(to), t);
      if (channel.path == ChannelPath::kScale) joint.scale = glm::mix(vector(from), vector(to), t);
      if (channel.path == ChannelPath::kRotation) joint.rotation = glm::slerp(quat(from), quat(to), t);
    }
    return joint;
  }

  [[nodiscard]] float weightOf(const PlayOptions& options, std::uint32_t index) const {
    if (options.mask.empty()) return options.weight;
    for (; index != kNone; index = data.nodes[index].parent) {
      const auto entry = std::ranges::find(options.mask, data.nodes[index].name, &MaskEntry::joint);
      if (entry != options.mask.end()) return options.weight * entry->weight;
    }
    return 0;
  }

  [[nodiscard]] Joint posed(std::uint32_t index, std::span<const Layer> layers) const {
    Joint joint = restOf(index);
    for (const auto& [clip, options] : layers) {
      const float weight = weightOf(options, index), time = static_cast<float>(options.time);
      if (!options.additive) {
        const Joint to = sampled(joint, index, clip, time);
        joint = {glm::mix(joint.position, to.position, weight), glm::mix(joint.scale, to.scale, weight),
                 glm::slerp(joint.rotation, to.rotation, weight)};
        continue;
      }
      const Joint from = sampled(restOf(index), index, clip, 0), to = sampled(from, index, clip, time);
      joint.position += weight * (to.position - from.position);
      joint.scale *= glm::mix(glm::vec3(1), to.scale / from.scale, weight);
      joint.rotation *= glm::slerp(glm::quat(1, 0, 0, 0), glm::conjugate(from.rotation) * to.rotation, weight);
    }
    return joint;
  }

  std::vector<Layer> randomLayers() {
    std::vector<Layer> layers;
    for (int i = 0; i < 4; ++i) {
      const bool additive = i >= 2;
      PlayOptions options{.weight = pick(3) == 0 ? 1 : uniform(0, additive ? 2 : 1),
                          .time = uniform(0, 2),
                          .layer = i,
                          .additive = additive};
      if (pick(2) == 0) options.mask = {{std::to_string(pick(jointCount)), pick(2) == 0 ? 1 : uniform(0, 1)}};
      layers.push_back({pick(4), options});
    }
    return layers;
  }

  const std::uint32_t jointCount = GetParam();
  std::mt19937 random{jointCount};
  ModelData data = emptyModel();
};

TEST_P(LayersTwin, JointsSkinMatricesAndBoundsEqualThoseOfPlainArithmetic) {
  Scene scene;
  SceneReader reader(scene);
  const Placement placed = addModel(scene, data).place();
  const MeshGeometry& mesh = *data.meshes[0].primitives[0].geometry;
  for (int round = 0; round < 60; ++round) {
    const std::vector<Layer> layers = randomLayers();
    for (const Layer& layer : layers) placed.animator().play(layer.clip, layer.options);
    reader.prepare(viewOfAll());
    const InstanceRecord body = reader.data().instances[placed.instances().at(0).index()];
    const std::vector<Affine> skin = body.deformation->joints;

    std::vector<glm::mat4> inModel;
    for (std::uint32_t i = 0; i < jointCount; ++i) {
      const Joint joint = posed(i, layers);
      inModel.push_back((i == 0 ? glm::mat4(1) : inModel[data.nodes[i].parent]) * matrixOf(joint));
      const Transform found = placed.node(std::to_string(i)).transform();
      ASSERT_TRUE(near(found.position, fromGlm(joint.position)));
      ASSERT_TRUE(near(found.rotation, fromGlm(joint.rotation), 3e-4F));
      ASSERT_TRUE(near(found.scale, fromGlm(joint.scale)));
    }
    for (std::uint32_t i = 0; i < jointCount; ++i) {
      const Affine expected(inModel[data.skins[0].joints[i]] * glm::mat4(data.skins[0].inverseBinds[i]));
      for (int c = 0; c < 4; ++c) ASSERT_TRUE(near(fromGlm(skin[i][c]), fromGlm(expected[c]), 3e-3F));
    }
    Aabb bounds;
    for (std::size_t i = 0; i < mesh.positions.size(); ++i) {
      bounds.add(skin[mesh.influences[i].joints[0]] * glm::vec4(mesh.positions[i], 1));
    }
    ASSERT_TRUE(near(fromGlm(body.bounds), fromGlm(bounds)));
  }
}

INSTANTIATE_TEST_SUITE_P(JointCounts, LayersTwin, testing::Values(1, 4, 6, 19));

}  // namespace
}  // namespace sconce::fixtures

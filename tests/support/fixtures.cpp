#include "support/fixtures.hpp"

namespace sconce::fixtures {
namespace {

ChannelData channelOf(std::uint32_t node, ChannelPath path, std::size_t keyCount) {
  ChannelData channel{node, path};
  for (std::size_t key = 0; key < keyCount; ++key) channel.times.push_back(static_cast<float>(key));
  return channel;
}

}  // namespace

MeshDesc boxMesh(Vec3 min, Vec3 max) {
  MeshDesc desc{.name = "box", .indices = {0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5, 0, 1, 5, 0, 5, 4,
                                           2, 6, 7, 2, 7, 3, 0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6}};
  for (int i = 0; i < 8; ++i)
    desc.positions.push_back({i & 1 ? max.x : min.x, i & 2 ? max.y : min.y, i & 4 ? max.z : min.z});
  return desc;
}

ModelData emptyModel() { return {.source = "test.glb", .materials = {MaterialData{.name = "plain"}}}; }

std::uint32_t addMesh(ModelData& model, const MeshDesc& desc, const MeshExtras& extras) {
  model.meshes.push_back({desc.name, {{buildMeshGeometry(desc, extras)}}});
  return static_cast<std::uint32_t>(model.meshes.size() - 1);
}

std::uint32_t addNode(ModelData& model, NodeData node) {
  model.nodes.push_back(std::move(node));
  return static_cast<std::uint32_t>(model.nodes.size() - 1);
}

std::uint32_t addSkinnedBox(ModelData& model, Vec3 min, Vec3 max, float waist) {
  const MeshDesc desc = boxMesh(min, max);
  MeshExtras extras;
  for (const Vec3& corner : desc.positions) {
    extras.influences.push_back({{0, 1, 0, 0}, corner.y < waist ? glm::vec4(1, 0, 0, 0) : glm::vec4(0, 1, 0, 0)});
  }
  return addMesh(model, desc, extras);
}

ModelData figure() {
  ModelData model = emptyModel();
  addNode(model, {"hips", kNone, {{0, 1, 0}}});
  addNode(model, {"spine", kHips, {{0, 0.5F, 0}}});
  addNode(model, {"hand", kSpine, {{0.5F, 0, 0}}});
  addNode(model, {.name = "body", .mesh = addSkinnedBox(model, {-0.2F, 0, -0.1F}, {0.2F, 1.8F, 0.1F}, 1), .skin = 0});
  std::vector<Affine> inverseBinds(3, Affine(1));
  inverseBinds[0][3] = {0, -1, 0};
  inverseBinds[1][3] = {0, -1.5F, 0};
  inverseBinds[2][3] = {-0.5F, -1.5F, 0};
  model.skins.push_back({{kHips, kSpine, kHand}, inverseBinds});
  return model;
}

ChannelData moves(std::uint32_t node, const std::vector<Vec3>& keys) {
  ChannelData channel = channelOf(node, ChannelPath::kTranslation, keys.size());
  for (const Vec3& key : keys) channel.values.insert(channel.values.end(), {key.x, key.y, key.z});
  return channel;
}

ChannelData scales(std::uint32_t node, const std::vector<float>& keys) {
  ChannelData channel = channelOf(node, ChannelPath::kScale, keys.size());
  for (const float key : keys) channel.values.insert(channel.values.end(), 3, key);
  return channel;
}

ChannelData turns(std::uint32_t node, const std::vector<Quat>& keys) {
  ChannelData channel = channelOf(node, ChannelPath::kRotation, keys.size());
  for (const Quat& key : keys) channel.values.insert(channel.values.end(), {key.x, key.y, key.z, key.w});
  return channel;
}

void addClip(ModelData& model, const std::string& name, std::vector<ChannelData> channels) {
  float duration = 0;
  for (const ChannelData& channel : channels) duration = std::max(duration, channel.times.back());
  model.clips.push_back({name, duration, std::move(channels)});
}

Frustum viewAround(Vec3 center, float halfSize) {
  Frustum frustum{};
  for (int i = 0; i < 6; ++i) {
    const float sign = i % 2 == 0 ? 1 : -1;
    frustum.planes[i][i / 2] = sign;
    frustum.planes[i].w = halfSize - sign * toGlm(center)[i / 2];
  }
  return frustum;
}

void clear(ChangeLog& log) { log = {}; }

testing::AssertionResult near(Vec3 actual, Vec3 expected, float tolerance) {
  if (glm::distance(toGlm(actual), toGlm(expected)) <= tolerance) return testing::AssertionSuccess();
  return testing::AssertionFailure() << "it is (" << actual.x << ", " << actual.y << ", " << actual.z << ")";
}

testing::AssertionResult near(Quat actual, Quat expected, float tolerance) {
  const glm::vec4 a(actual.x, actual.y, actual.z, actual.w), b(expected.x, expected.y, expected.z, expected.w);
  if (std::min(glm::length(a - b), glm::length(a + b)) <= tolerance) return testing::AssertionSuccess();
  return testing::AssertionFailure() << "it is (" << a.x << ", " << a.y << ", " << a.z << ", " << a.w << ")";
}

testing::AssertionResult near(const Box& actual, const Box& expected, float tolerance) {
  testing::AssertionResult min = near(actual.min, expected.min, tolerance);
  return min ? near(actual.max, expected.max, tolerance) << " at its max" : min << " at its min";
}

testing::AssertionResult fails(const std::function<void()>& call, std::string_view words, ErrorCode code) {
  try {
    call();
  } catch (const Error& error) {
    if (error.code() == code && std::string_view(error.what()).find(words) != std::string_view::npos)
      return testing::AssertionSuccess();
    return testing::AssertionFailure() << "it throws code " << static_cast<int>(error.code()) << ": " << error.what();
  }
  return testing::AssertionFailure() << "it does not throw";
}

}  // namespace sconce::fixtures

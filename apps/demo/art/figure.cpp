#include "art/figure.hpp"

#include <nlohmann/json.hpp>

namespace demo {
namespace {

using Json = nlohmann::json;

/// A glTF document, and its one buffer.
struct GlbWriter {
  template <class Item>
  std::size_t accessor(const std::vector<Item>& items, const char* type, int componentType = kFloat) {
    json["bufferViews"].push_back(
        {{"buffer", 0}, {"byteOffset", buffer.size()}, {"byteLength", items.size() * sizeof(Item)}});
    buffer.append(reinterpret_cast<const char*>(items.data()), items.size() * sizeof(Item));
    const std::size_t index = json["accessors"].size();
    json["accessors"].push_back(
        {{"bufferView", index}, {"componentType", componentType}, {"count", items.size()}, {"type", type}});
    return index;
  }

  std::vector<std::uint8_t> finish() {
    json["buffers"][0]["byteLength"] = buffer.size();
    std::string text = json.dump();
    text.resize((text.size() + 3) / 4 * 4, ' ');
    const auto word = [](std::size_t value) {
      return std::string{char(value), char(value >> 8), char(value >> 16), char(value >> 24)};
    };
    const std::string chunks = word(text.size()) + "JSON" + text + word(buffer.size()) + "BIN" + '\0' + buffer;
    const std::string file = "glTF" + word(2) + word(12 + chunks.size()) + chunks;
    return {file.begin(), file.end()};
  }

  static constexpr int kByte = 5121, kWord = 5125, kFloat = 5126;
  Json json{{"asset", {{"version", "2.0"}}}};
  std::string buffer;
};

Vec3 restOffset(const Figure& figure, const Figure::Joint& joint) {
  return joint.parent < 0 ? joint.position : joint.position - figure.joints[joint.parent].position;
}

Quat fromAngles(Vec3 angles) {
  const auto [x, y, z] = angles * 0.5F;
  const float sx = std::sin(x), cx = std::cos(x), sy = std::sin(y), cy = std::cos(y), sz = std::sin(z),
              cz = std::cos(z);
  return {sx * cy * cz - cx * sy * sz, cx * sy * cz + sx * cy * sz, cx * cy * sz - sx * sy * cz,
          cx * cy * cz + sx * sy * sz};
}

void writeSkeleton(GlbWriter& file, const Figure& figure) {
  std::vector<Mat4> inverseBinds;
  for (const Figure::Joint& joint : figure.joints) {
    const auto [x, y, z] = restOffset(figure, joint);
    const Vec3 p = joint.position;
    if (joint.parent >= 0) file.json["nodes"][joint.parent]["children"].push_back(inverseBinds.size());
    file.json["skins"][0]["joints"].push_back(inverseBinds.size());
    file.json["nodes"].push_back({{"name", joint.name}, {"translation", {x, y, z}}});
    inverseBinds.push_back({{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -p.x, -p.y, -p.z, 1}});
  }
  file.json["skins"][0]["inverseBindMatrices"] = file.accessor(inverseBinds, "MAT4");
  file.json["nodes"].push_back({{"mesh", 0}, {"skin", 0}});
}

void writePart(GlbWriter& file, const Figure& figure, const Shape& shape) {
  constexpr float kBlendDistance = 0.14F;
  std::vector<std::array<std::uint8_t, 4>> joints;
  std::vector<Vec4> weights;
  for (std::size_t i = 0; i < shape.joints.size(); ++i) {
    const Figure::Joint& joint = figure.joints[shape.joints[i]];
    const float nearness = std::max(1 - length(shape.mesh.positions[i] - joint.position) / kBlendDistance, 0.0F);
    joints.push_back({shape.joints[i], static_cast<std::uint8_t>(std::max(joint.parent, 0))});
    weights.push_back({1 - nearness / 2, nearness / 2});
  }
  const Json attributes{{"POSITION", file.accessor(shape.mesh.positions, "VEC3")},
                        {"NORMAL", file.accessor(shape.mesh.normals, "VEC3")},
                        {"COLOR_0", file.accessor(shape.mesh.colors, "VEC4")},
                        {"JOINTS_0", file.accessor(joints, "VEC4", GlbWriter::kByte)},
                        {"WEIGHTS_0", file.accessor(weights, "VEC4")}};
  const std::size_t indices = file.accessor(shape.mesh.indices, "SCALAR", GlbWriter::kWord);
  const std::size_t material = file.json["materials"].size();
  file.json["meshes"][0]["primitives"].push_back(
      {{"attributes", attributes}, {"indices", indices}, {"material", material}});
  file.json["materials"].push_back(Json::object());
}

void writeClip(GlbWriter& file, const Figure& figure, const Figure::Clip& clip) {
  Json samplers, channels;
  for (const Figure::Track& track : clip.tracks) {
    std::vector<float> times;
    std::vector<Vec3> positions;
    std::vector<Quat> rotations;
    for (const Vec3 key : track.keys) {
      times.push_back(clip.seconds * static_cast<float>(times.size()) / static_cast<float>(track.keys.size() - 1));
      positions.push_back(restOffset(figure, figure.joints[track.joint]) + key);
      rotations.push_back(fromAngles(key));
    }
    const Json target{{"node", track.joint}, {"path", track.moves ? "translation" : "rotation"}};
    channels.push_back({{"sampler", samplers.size()}, {"target", target}});
    samplers.push_back({{"input", file.accessor(times, "SCALAR")},
                        {"output", track.moves ? file.accessor(positions, "VEC3") : file.accessor(rotations, "VEC4")}});
  }
  file.json["animations"].push_back({{"name", clip.name}, {"samplers", samplers}, {"channels", channels}});
}

}  // namespace

Model Figure::load(Scene& scene) const {
  GlbWriter file;
  writeSkeleton(file, *this);
  for (const auto& [shape, surface] : parts) writePart(file, *this, shape);
  for (const Clip& clip : clips) writeClip(file, *this, clip);
  Model model = scene.load("figure.glb", {.read = [&](const std::filesystem::path&) { return file.finish(); }});
  for (std::size_t i = 0; i < parts.size(); ++i) model.materials()[i].setSurface(parts[i].second);
  return model;
}

}  // namespace demo

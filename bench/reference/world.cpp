#include "world.hpp"

#include <algorithm>
#include <cstring>
#include <glm/gtc/quaternion.hpp>
#include <glm/gtc/type_ptr.hpp>
#include <stdexcept>

namespace trace {
namespace {

using glm::mat4, glm::vec3, glm::vec4;

template <class T>
std::vector<T> read(const tinygltf::Model& model, int index) {
  const auto& accessor = model.accessors.at(index);
  const auto& view = model.bufferViews.at(accessor.bufferView);
  const auto* bytes = model.buffers.at(view.buffer).data.data() + view.byteOffset + accessor.byteOffset;
  const std::size_t size =
      tinygltf::GetComponentSizeInBytes(accessor.componentType) * tinygltf::GetNumComponentsInType(accessor.type);
  std::vector<T> values(accessor.count, T(0));
  for (std::size_t i = 0; i < values.size(); ++i) {
    std::memcpy(&values[i], bytes + i * accessor.ByteStride(view), std::min(size, sizeof(T)));
  }
  return values;
}

vec3 toVec3(const std::vector<double>& v, float fallback) {
  return v.empty() ? vec3(fallback) : vec3(v[0], v[1], v[2]);
}

void pose(tinygltf::Model& model, float time) {
  if (model.animations.empty()) return;
  for (const auto& channel : model.animations[0].channels) {
    const auto& sampler = model.animations[0].samplers.at(channel.sampler);
    const auto times = read<float>(model, sampler.input);
    const auto keys = read<vec4>(model, sampler.output);
    const auto next = std::min<std::size_t>(std::ranges::upper_bound(times, time) - times.begin(), times.size() - 1);
    const std::size_t last = next > 0 ? next - 1 : 0;
    const float t = next == last ? 0 : glm::clamp((time - times[last]) / (times[next] - times[last]), 0.0F, 1.0F);
    const vec4 a = keys[last], b = keys[next], v = glm::mix(a, b, t);
    auto& node = model.nodes.at(channel.target_node);
    if (channel.target_path == "translation") node.translation = {v.x, v.y, v.z};
    if (channel.target_path == "scale") node.scale = {v.x, v.y, v.z};
    if (channel.target_path == "rotation") {
      const auto q = glm::slerp(glm::quat(a.w, a.x, a.y, a.z), glm::quat(b.w, b.x, b.y, b.z), t);
      node.rotation = {q.x, q.y, q.z, q.w};
    }
  }
}

mat4 localMatrix(const tinygltf::Node& node) {
  if (!node.matrix.empty()) return mat4(glm::make_mat4(node.matrix.data()));
  const auto& r = node.rotation;
  return glm::translate(mat4(1), toVec3(node.translation, 0)) *
         (r.empty() ? mat4(1) : glm::mat4_cast(glm::quat(r[3], r[0], r[1], r[2]))) *
         glm::scale(mat4(1), toVec3(node.scale, 1));
}

Light placeLight(const tinygltf::Light& light, const mat4& toWorld) {
  const bool spot = light.type == "spot";
  const float inner = std::cos(light.spot.innerConeAngle), outer = std::cos(light.spot.outerConeAngle);
  const float scale = spot ? 1 / std::max(0.001F, inner - outer) : 0;
  return {.position = toWorld[3],
          .direction = -glm::normalize(vec3(toWorld[2])),
          .intensity = toVec3(light.color, 1) * static_cast<float>(light.intensity),
          .range = light.range > 0 ? static_cast<float>(light.range) : kFar,
          .coneScale = scale,
          .coneOffset = spot ? -outer * scale : 1,
          .directional = light.type == "directional"};
}

vec3 emissionOf(const tinygltf::Material& material) {
  const auto found = material.extensions.find("KHR_materials_emissive_strength");
  const bool scaled = found != material.extensions.end() && found->second.Has("emissiveStrength");
  const double strength = scaled ? found->second.Get("emissiveStrength").GetNumberAsDouble() : 1;
  return toVec3(material.emissiveFactor, 0) * static_cast<float>(strength);
}

}  // namespace

World::World(const std::string& path, float seconds, std::string cameraName) : cameraName_(std::move(cameraName)) {
  std::string error, warning;
  if (!tinygltf::TinyGLTF().LoadBinaryFromFile(&model_, &error, &warning, path)) throw std::runtime_error(error);
  pose(model_, seconds);
  for (const auto& mesh : model_.meshes) {
    meshes_.emplace_back();
    for (const auto& primitive : mesh.primitives) addPrimitive(primitive);
  }
  for (const int root : model_.scenes.at(0).nodes) addNode(root, mat4(1));
  caster_.commit();
}

const Camera& World::camera() const {
  if (!camera_) throw std::runtime_error("the scene has no such camera");
  return *camera_;
}

void World::addPrimitive(const tinygltf::Primitive& primitive) {
  std::vector<unsigned> indices = read<unsigned>(model_, primitive.indices);
  std::vector<vec3> positions = read<vec3>(model_, primitive.attributes.at("POSITION"));
  const std::size_t shape = caster_.addShape(positions, indices);
  meshes_.back().push_back({shape, std::move(positions), read<vec3>(model_, primitive.attributes.at("NORMAL")),
                            std::move(indices), primitive.material});
}

const tinygltf::Material& World::materialOf(const Mesh& mesh) const {
  static const tinygltf::Material kDefault;
  return mesh.material < 0 ? kDefault : model_.materials[mesh.material];
}

void World::addEmitters(const Mesh& mesh, const mat4& toWorld) {
  const vec3 radiance = emissionOf(materialOf(mesh));
  const auto corner = [&](std::size_t i) { return vec3(toWorld * glm::vec4(mesh.positions[mesh.indices[i]], 1)); };
  for (std::size_t i = 0; radiance != vec3(0) && i < mesh.indices.size(); i += 3) {
    Emitter emitter{corner(i), corner(i + 1) - corner(i), corner(i + 2) - corner(i), radiance,
                    materialOf(mesh).doubleSided};
    if (glm::determinant(toWorld) < 0) std::swap(emitter.toSecond, emitter.toThird);
    emitters_.push_back(emitter);
  }
}

void World::addNode(int index, mat4 toWorld) {
  const auto& node = model_.nodes.at(index);
  toWorld *= localMatrix(node);
  if (node.mesh >= 0) {
    for (const Mesh& mesh : meshes_.at(node.mesh)) {
      caster_.addInstance(mesh.shape, toWorld);
      addEmitters(mesh, toWorld);
      instances_.push_back({&mesh, glm::transpose(glm::inverse(glm::mat3(toWorld)))});
    }
  }
  if (const auto link = node.extensions.find("KHR_lights_punctual"); link != node.extensions.end()) {
    lights_.push_back(placeLight(model_.lights.at(link->second.Get("light").GetNumberAsInt()), toWorld));
  }
  if (node.camera >= 0 && !camera_ && (cameraName_.empty() || node.name == cameraName_)) {
    camera_ = {toWorld, static_cast<float>(model_.cameras.at(node.camera).perspective.yfov)};
  }
  for (const int child : node.children) addNode(child, toWorld);
}

std::optional<Surface> World::firstSurface(vec3 eye, vec3 direction) const {
  const RTCRayHit query = caster_.nearestHit(eye, direction);
  const RTCHit& hit = query.hit;
  if (hit.geomID == RTC_INVALID_GEOMETRY_ID) return {};
  const Instance& instance = instances_[hit.instID[0]];
  const Mesh& mesh = *instance.mesh;
  const auto corner = [&](int k) { return mesh.normals[mesh.indices[3 * hit.primID + k]]; };
  const vec3 normal = corner(0) * (1 - hit.u - hit.v) + corner(1) * hit.u + corner(2) * hit.v;
  const vec3 face = glm::normalize(instance.normalToWorld * vec3(hit.Ng_x, hit.Ng_y, hit.Ng_z));
  const float side = glm::dot(face, direction) < 0 ? 1 : -1;
  const tinygltf::Material& material = materialOf(mesh);
  const auto& pbr = material.pbrMetallicRoughness;
  return Surface{.position = eye + direction * query.ray.tfar,
                 .normal = side * glm::normalize(instance.normalToWorld * normal),
                 .faceNormal = side * face,
                 .color = toVec3(pbr.baseColorFactor, 1),
                 .emissive = side > 0 || material.doubleSided ? emissionOf(material) : vec3(0),
                 .metallic = static_cast<float>(pbr.metallicFactor),
                 .roughness = static_cast<float>(pbr.roughnessFactor)};
}

}  // namespace trace

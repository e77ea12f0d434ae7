#pragma once

#include <tiny_gltf.h>

#include <glm/glm.hpp>
#include <optional>

#include "ray_caster.hpp"

namespace trace {

struct Light {
  glm::vec3 position, direction, intensity;
  float range, coneScale, coneOffset;
  bool directional;
};

struct Emitter {
  glm::vec3 corner, toSecond, toThird, radiance;
  bool doubleSided;
};

struct Camera {
  glm::mat4 toWorld;
  float verticalFov;
};

/// What a ray met. Both normals are on the side that the ray came from.
struct Surface {
  glm::vec3 position, normal, faceNormal, color, emissive;
  float metallic, roughness;
};

/// The first scene of a .glb, posed at one time of its first clip. It is read with tinygltf, so that it shares no
/// code, and no mistake, with what it judges.
class World {
 public:
  /// With no name the first camera counts. Throws std::exception.
  World(const std::string& path, float seconds, std::string cameraName);

  [[nodiscard]] const Camera& camera() const;
  [[nodiscard]] const std::vector<Light>& lights() const { return lights_; }
  /// The emissive triangles.
  [[nodiscard]] const std::vector<Emitter>& emitters() const { return emitters_; }
  [[nodiscard]] const RayCaster& caster() const { return caster_; }
  [[nodiscard]] std::optional<Surface> firstSurface(glm::vec3 eye, glm::vec3 direction) const;

 private:
  struct Mesh {
    std::size_t shape;
    std::vector<glm::vec3> positions, normals;
    std::vector<unsigned> indices;
    int material;
  };
  struct Instance {
    const Mesh* mesh;
    glm::mat3 normalToWorld;
  };

  void addPrimitive(const tinygltf::Primitive& primitive);
  [[nodiscard]] const tinygltf::Material& materialOf(const Mesh& mesh) const;
  void addEmitters(const Mesh& mesh, const glm::mat4& toWorld);
  void addNode(int index, glm::mat4 toWorld);

  tinygltf::Model model_;
  RayCaster caster_;
  std::vector<std::vector<Mesh>> meshes_;
  std::vector<Instance> instances_;
  std::vector<Light> lights_;
  std::vector<Emitter> emitters_;
  std::string cameraName_;
  std::optional<Camera> camera_;
};

}  // namespace trace

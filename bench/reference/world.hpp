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
  /// Throws std::exception.
  World(const std::string& path, float seconds);

  [[nodiscard]] const Camera& camera() const;
  [[nodiscard]] const std::vector<Light>& lights() const { return lights_; }
  [[nodiscard]] const RayCaster& caster() const { return caster_; }
  [[nodiscard]] std::optional<Surface> firstSurface(glm::vec3 eye, glm::vec3 direction) const;

 private:
  struct Mesh {
    std::size_t shape;
    std::vector<glm::vec3> normals;
    std::vector<unsigned> indices;
    int material;
  };
  struct Instance {
    const Mesh* mesh;
    glm::mat3 normalToWorld;
  };

  void addPrimitive(const tinygltf::Primitive& primitive);
  void addNode(int index, glm::mat4 toWorld);

  tinygltf::Model model_;
  RayCaster caster_;
  std::vector<std::vector<Mesh>> meshes_;
  std::vector<Instance> instances_;
  std::vector<Light> lights_;
  std::optional<Camera> camera_;
};

}  // namespace trace

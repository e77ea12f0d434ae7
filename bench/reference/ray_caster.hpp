#pragma once

#if __has_include(<embree4/rtcore.h>)
#include <embree4/rtcore.h>
#else
#include <embree3/rtcore.h>
#endif

#include <glm/glm.hpp>
#include <span>
#include <vector>

namespace trace {

/// Farther than anything in a level, in metres.
inline constexpr float kFar = 1e9F;

/// Instanced triangles, in Embree 3 or 4. Shapes and instances are numbered in the order in which they are added.
class RayCaster {
 public:
  RayCaster() = default;
  ~RayCaster();
  RayCaster(const RayCaster&) = delete;
  RayCaster& operator=(const RayCaster&) = delete;

  std::size_t addShape(std::span<const glm::vec3> positions, std::span<const unsigned> indices);
  void addInstance(std::size_t shape, const glm::mat4& toWorld);
  /// Call it once, before the first ray.
  void commit();

  [[nodiscard]] RTCRayHit nearestHit(glm::vec3 from, glm::vec3 direction) const;
  [[nodiscard]] bool blocked(glm::vec3 from, glm::vec3 direction, float distance) const;

 private:
  RTCDevice device_ = rtcNewDevice(nullptr);
  RTCScene scene_ = rtcNewScene(device_);
  std::vector<RTCScene> shapes_;
};

}  // namespace trace

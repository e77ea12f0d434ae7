#include "ray_caster.hpp"

#include <cstring>

namespace trace {
namespace {

void attach(RTCScene scene, RTCGeometry geometry) {
  rtcCommitGeometry(geometry);
  rtcAttachGeometry(scene, geometry);
  rtcReleaseGeometry(geometry);
}

void commitRobustly(RTCScene scene) {
  rtcSetSceneFlags(scene, RTC_SCENE_FLAG_ROBUST);
  rtcCommitScene(scene);
}

RTCRayHit cast(RTCScene scene, glm::vec3 from, glm::vec3 direction, float distance, bool anyHit) {
  RTCRayHit query{{from.x, from.y, from.z, 0, direction.x, direction.y, direction.z, 0, distance, ~0U, 0, 0}, {}};
  query.hit.geomID = RTC_INVALID_GEOMETRY_ID;
#if RTC_VERSION_MAJOR >= 4
  anyHit ? rtcOccluded1(scene, &query.ray) : rtcIntersect1(scene, &query);
#else
  RTCIntersectContext context;
  rtcInitIntersectContext(&context);
  anyHit ? rtcOccluded1(scene, &context, &query.ray) : rtcIntersect1(scene, &context, &query);
#endif
  return query;
}

}  // namespace

RayCaster::~RayCaster() {
  rtcReleaseScene(scene_);
  for (RTCScene shape : shapes_) rtcReleaseScene(shape);
  rtcReleaseDevice(device_);
}

std::size_t RayCaster::addShape(std::span<const glm::vec3> positions, std::span<const unsigned> indices) {
  RTCGeometry geometry = rtcNewGeometry(device_, RTC_GEOMETRY_TYPE_TRIANGLE);
  const auto fill = [&](RTCBufferType type, RTCFormat format, const void* triples, std::size_t count) {
    constexpr std::size_t kTripleBytes = 12;
    std::memcpy(rtcSetNewGeometryBuffer(geometry, type, 0, format, kTripleBytes, count), triples, count * kTripleBytes);
  };
  fill(RTC_BUFFER_TYPE_VERTEX, RTC_FORMAT_FLOAT3, positions.data(), positions.size());
  fill(RTC_BUFFER_TYPE_INDEX, RTC_FORMAT_UINT3, indices.data(), indices.size() / 3);
  attach(shapes_.emplace_back(rtcNewScene(device_)), geometry);
  commitRobustly(shapes_.back());
  return shapes_.size() - 1;
}

void RayCaster::addInstance(std::size_t shape, const glm::mat4& toWorld) {
  RTCGeometry geometry = rtcNewGeometry(device_, RTC_GEOMETRY_TYPE_INSTANCE);
  rtcSetGeometryInstancedScene(geometry, shapes_[shape]);
  rtcSetGeometryTransform(geometry, 0, RTC_FORMAT_FLOAT4X4_COLUMN_MAJOR, &toWorld);
  attach(scene_, geometry);
}

void RayCaster::commit() { commitRobustly(scene_); }

RTCRayHit RayCaster::nearestHit(glm::vec3 from, glm::vec3 direction) const {
  return cast(scene_, from, direction, kFar, false);
}

bool RayCaster::blocked(glm::vec3 from, glm::vec3 direction, float distance) const {
  return cast(scene_, from, direction, distance, true).ray.tfar < 0;
}

}  // namespace trace

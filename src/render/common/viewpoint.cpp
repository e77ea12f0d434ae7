#include "render/common/viewpoint.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>

#include <glm/matrix.hpp>
#include <sconce/error.hpp>

namespace sconce::render {
namespace {

/// The screen-space error that LOD selection allows.
constexpr float kToleratedPixels = 0.75F;

/// How many tie-breaking depth offsets fit without moving a surface in front of a nearer one. Under a perspective lens
/// an offset is a share of the distance, as a pixel is; under an orthographic one it is a share of `orthographicDepth`,
/// however near the surface.
uint32_t tieRanksFor(float pixelSize, float orthographicDepth) {
  constexpr float kMaxRanks = 61, kLargestShiftInPixels = 1.F / 64, kLargestShiftInMetres = 5e-4F;
  const float shift = kLargestShiftInPixels * pixelSize;
  const float share = orthographicDepth > 0 ? std::min(shift, kLargestShiftInMetres) / orthographicDepth : shift;
  return static_cast<uint32_t>(std::min(1 + share / kTieStep, kMaxRanks));
}

}  // namespace

static_assert(offsetof(FrameData, clipFromRelative) == 0 && offsetof(FrameData, previousClipFromRelative) == 64,
              "clip_position.glsl relies on it");

Viewpoint::Viewpoint(const mat4& world, const Lens& lens, uvec2 size, const ViewLayers& layers)
    : eye_(world[3]),
      size_(size),
      pictureSize_(size),
      orthographic_(lens.projection == Projection::kOrthographic),
      near_(lens.nearPlane),
      far_(lens.farPlane),
      layers_(layers) {
  forward_ = -glm::normalize(vec3(world[2]));
  right_ = glm::normalize(glm::cross(forward_, vec3(world[1])));
  up_ = glm::cross(right_, forward_);
  if (!std::isfinite(up_.x + up_.y + up_.z)) {
    throw Error(ErrorCode::kInvalidArgument, "the camera's transform has a scale of 0");
  }
  const float halfHeight = orthographic_ ? 0.5F * lens.height : std::tan(0.5F * lens.verticalFov);
  halfExtent_ = {halfHeight * size_.x / size_.y, halfHeight};
  // Depth is reversed: 1 on the near plane and 0 on the far one, which suits floats.
  if (orthographic_) {
    depthScale_ = -1 / (far_ - near_);
    depthOffset_ = far_ / (far_ - near_);
  } else {
    depthScale_ = near_ / (1 - near_ / far_);
    depthOffset_ = -depthScale_ / far_;
  }
}

uvec2 scaledSize(uvec2 size, float scale) { return glm::clamp(glm::round(vec2(size) * scale), vec2(1), vec2(size)); }

Viewpoint Viewpoint::scaled(float scale) const {
  Viewpoint result = *this;
  result.size_ = scaledSize(pictureSize_, scale);
  return result;
}

mat4 Viewpoint::clipFromRelative(vec2 jitter) const {
  const vec4 distance(forward_, 0), one(0, 0, 0, 1), w = orthographic_ ? one : distance;
  const vec2 shift = 2.F * jitter / size_;
  return glm::transpose(mat4(vec4(right_ / halfExtent_.x, 0) + shift.x * w, vec4(-up_ / halfExtent_.y, 0) + shift.y * w,
                             depthOffset_ * w + depthScale_ * (orthographic_ ? distance : one), w));
}

std::array<vec4, 6> Viewpoint::relativePlanes() const {
  const vec2 extent = halfExtent_ * (1.F + 2.F / size_);
  const auto side = [&](const vec3& inward, float reach) {
    return orthographic_ ? vec4(inward, reach) : vec4(glm::normalize(inward + forward_ * reach), 0);
  };
  return {side(right_, extent.x), side(-right_, extent.x),
          side(up_, extent.y),    side(-up_, extent.y),
          vec4(forward_, -near_), std::isfinite(far_) ? vec4(-forward_, far_) : vec4(0, 0, 0, 1)};
}

Frustum Viewpoint::frustum() const {
  Frustum frustum{relativePlanes()};
  const float rounding = 1e-6F * glm::length(eye_);
  for (vec4& plane : frustum.planes) plane.w += rounding - glm::dot(vec3(plane), eye_);
  return frustum;
}

void Viewpoint::describe(FrameData& frame, const Viewpoint& previous, vec2 jitter) const {
  frame.clipFromRelative = clipFromRelative(jitter);
  frame.previousClipFromRelative = previous.clipFromRelative(vec2(0));
  frame.previousClipFromRelative[3] = frame.previousClipFromRelative * vec4(eye_ - previous.eye_, 1);
  std::ranges::copy(relativePlanes(), frame.planes);
  frame.eye = eye_;
  frame.orthographic = orthographic_ ? 1 : 0;
  frame.forward = forward_;
  frame.nearPlane = near_;
  frame.depthOffset = depthOffset_;
  frame.depthScale = depthScale_;
  frame.pixelSize = 2 * halfExtent_.y / size_.y;
  frame.tieRanks = tieRanksFor(frame.pixelSize, orthographic_ ? far_ - near_ : 0);
  // LOD is chosen by radial distance, so that turning the camera changes none. That makes errors look larger in the
  // corners.
  const float cornerCosine = orthographic_ ? 1 : 1 / glm::length(vec3(halfExtent_, 1));
  frame.lodTolerance = std::min(kToleratedPixels, cornerCosine) * frame.pixelSize;
  const vec2 stretch = pictureSize_ / size_;  // Rounding leaves scaled pixels not quite square.
  frame.sidePerX = right_ * (frame.pixelSize * (stretch.x / stretch.y));
  frame.sidePerY = -up_ * frame.pixelSize;
  const vec2 middle = 0.5F * size_ + jitter;
  frame.sideAtCorner = -middle.x * frame.sidePerX - middle.y * frame.sidePerY;
  frame.seenLayers = layers_.camera.seen;
  frame.reflectedLayers = layers_.camera.reflected;
  frame.ignoredLayers = layers_.ignored;
  frame.foregroundReach = layers_.foregroundReach;
  frame.size = size_;
  frame.pictureSize = pictureSize_;
  frame.previousSize = previous.size_;
  frame.textureScale = 1;
  frame.jitter = jitter;
  frame.tiles = (frame.size + kTileSize - 1U) / kTileSize;
  frame.regions = (frame.size + kRegionSize - 1U) / kRegionSize;
}

}  // namespace sconce::render

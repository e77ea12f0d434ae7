#pragma once

#include <sconce/layers.hpp>
#include <sconce/lens.hpp>

#include "render/common/frame_types.h"

namespace sconce::render {

/// What a camera's rays meet.
struct ViewLayers {
  CameraLayers camera;
  LayerMask ignored = 0;      ///< Skipped by rays that start in the foreground.
  float foregroundReach = 0;  ///< The foreground's radius around the eye, in metres.
};

/// A camera at one moment, for a picture of one size.
class Viewpoint {
 public:
  /// Scale and shear in `world` are ignored.
  Viewpoint(const mat4& world, const Lens& lens, uvec2 size, const ViewLayers& layers = {});

  /// The same view, drawn with that share of each side's pixels.
  [[nodiscard]] Viewpoint scaled(float scale) const;

  [[nodiscard]] uvec2 size() const { return size_; }
  [[nodiscard]] const vec3& eye() const { return eye_; }
  [[nodiscard]] const vec3& forward() const { return forward_; }
  /// World space, with a pixel to spare for jitter.
  [[nodiscard]] Frustum frustum() const;

  /// Fills in all that FrameData says of the camera. `jitter` shifts the picture, in pixels.
  void describe(FrameData& frame, const Viewpoint& previous, vec2 jitter) const;

 private:
  [[nodiscard]] mat4 clipFromRelative(vec2 jitter) const;
  [[nodiscard]] std::array<vec4, 6> relativePlanes() const;

  vec3 eye_, right_, up_, forward_;
  vec2 size_, pictureSize_;
  vec2 halfExtent_;  // Metres, at a distance of 1 if perspective.
  bool orthographic_;
  float near_, far_;
  float depthOffset_, depthScale_;
  ViewLayers layers_;
};

/// The pixels that are drawn of a picture of that size.
uvec2 scaledSize(uvec2 size, float scale);

}  // namespace sconce::render

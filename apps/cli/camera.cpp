#include "camera.hpp"

#include <algorithm>
#include <numbers>

#include "text.hpp"

namespace sconce::cli {
namespace {

constexpr float kEyeFov = std::numbers::pi_v<float> / 3, kFramingFov = 0.6F;
constexpr float kFramingMargin = 1.15F;

float dot(Vec3 a, Vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
float length(Vec3 v) { return std::hypot(v.x, v.y, v.z); }

Camera addCamera(Scene& scene, Vec3 eye, Vec3 target, float verticalFov) {
  // A model a few centimetres wide must not fall in front of the near plane.
  const float nearPlane = std::min(Lens().nearPlane, length(target - eye) / 20);
  return scene.addCamera(lookAt(eye, target), {.verticalFov = verticalFov, .nearPlane = nearPlane});
}

/// From the front, a little right and above, as near as shows every corner of the scene's bounds.
Camera addFramingCamera(Scene& scene, Size picture, float verticalFov) {
  constexpr float kYaw = 0.35F, kPitch = 0.3F;
  const Vec3 right{std::cos(kYaw), 0, -std::sin(kYaw)}, level{std::sin(kYaw), 0, std::cos(kYaw)}, vertical{0, 1, 0};
  const Vec3 back = level * std::cos(kPitch) + vertical * std::sin(kPitch);
  const Vec3 up = vertical * std::cos(kPitch) - level * std::sin(kPitch);
  const float slopeY = std::tan(verticalFov / 2) / kFramingMargin;
  const float slopeX = slopeY * static_cast<float>(picture.width) / static_cast<float>(picture.height);

  const Box bounds = scene.bounds();
  const Vec3 center = (bounds.min + bounds.max) * 0.5F, half = bounds.max - center;
  float distance = length(half) > 0 ? 0 : 1;
  for (int i = 0; i < 8; ++i) {
    const Vec3 corner{i & 1 ? half.x : -half.x, i & 2 ? half.y : -half.y, i & 4 ? half.z : -half.z};
    const float fit = std::max(std::abs(dot(corner, right)) / slopeX, std::abs(dot(corner, up)) / slopeY);
    distance = std::max(distance, dot(corner, back) + fit);
  }
  // Far from the origin, a smaller step would be lost to rounding.
  distance = std::max(distance, 1e-5F * length(center));
  return addCamera(scene, center + back * distance, center, verticalFov);
}

Camera findCamera(const Scene& scene, const std::string& label, const std::string& wanted) {
  if (Camera named = scene.findCamera(wanted); named.valid()) return named;
  const std::vector<Camera> cameras = scene.cameras();
  std::vector<std::string> names(cameras.size());
  std::ranges::transform(cameras, names.begin(), &Camera::name);
  if (const auto index = findByNameOrIndex(names, wanted)) return cameras[*index];
  throw Error(ErrorCode::kInvalidArgument,
              label + ": there is no camera '" + wanted + "'; cameras: " + numberedList(names));
}

}  // namespace

Camera chooseCamera(Scene& scene, const std::string& label, const Options& options) {
  if (options.eye && options.target) {
    return addCamera(scene, *options.eye, *options.target, options.verticalFov.value_or(kEyeFov));
  }
  if (options.frameAll || (!options.camera && scene.counts().cameras == 0)) {
    return addFramingCamera(scene, options.size, options.verticalFov.value_or(kFramingFov));
  }
  Camera camera = options.camera ? findCamera(scene, label, *options.camera) : scene.cameras().front();
  if (options.verticalFov) {
    Lens lens = camera.lens();
    if (lens.projection != Projection::kPerspective) {
      throw Error(ErrorCode::kInvalidArgument, label + ": --fov does not apply to an orthographic camera");
    }
    lens.verticalFov = *options.verticalFov;
    camera.setLens(lens);
  }
  return camera;
}

}  // namespace sconce::cli

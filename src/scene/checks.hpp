#pragma once

#include <limits>
#include <span>
#include <string>
#include <string_view>

#include <sconce/decal.hpp>
#include <sconce/error.hpp>
#include <sconce/fog.hpp>
#include <sconce/image.hpp>
#include <sconce/lens.hpp>
#include <sconce/light.hpp>
#include <sconce/surface.hpp>
#include <sconce/texture_data.hpp>

// What the public API accepts. Each check throws Error(kInvalidArgument) and names the value.

namespace sconce {

inline constexpr double kMaxFloat = std::numeric_limits<float>::max();

[[noreturn]] void refuse(const std::string& reason);
/// With commas, without the empty ones, and cut short if there are hundreds.
std::string listOfNames(std::span<const std::string> names);
/// `kind` is a noun such as "clip".
[[noreturn]] void refuseName(std::string_view kind, std::string_view name, std::string_view source,
                             std::span<const std::string> known);

void checkRange(double value, std::string_view what, double min = -kMaxFloat, double max = kMaxFloat);
void checkPositive(double value, std::string_view what);
void check(Vec3 vector, std::string_view what);
void check(Color color, std::string_view what);
void check(const Box& box, std::string_view what);
void check(const Sphere& sphere);
void check(const Ray& ray, float maxDistance);
void check(const Pulse& pulse);
void check(const Transform& transform);
void check(const Mat4& matrix);
void check(const Lens& lens);
void check(const Sampling& sampling);
void check(const Image& image);
void check(const TextureData& data);

// For values that a program may fade. These return the value, clamped if it is out of range by only a rounding error.

double accepted(double value, std::string_view what, double min, double max = kMaxFloat);
Color accepted(Color color, std::string_view what, double max = kMaxFloat);
LightDesc accepted(LightDesc light);
Fog accepted(Fog fog);
DecalDesc accepted(DecalDesc decal);
Surface accepted(Surface surface);

template <class Enum>
void checkEnum(Enum value, Enum last, std::string_view what) {
  checkRange(static_cast<int>(value), what, 0, static_cast<int>(last));
}

}  // namespace sconce

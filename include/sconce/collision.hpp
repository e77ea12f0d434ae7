#pragma once

#include <cstddef>
#include <limits>
#include <memory>
#include <optional>

#include <sconce/export.hpp>
#include <sconce/math.hpp>
#include <sconce/state_pointer.hpp>

// Spheres and rays against boxes and spheres, in metres. It needs no scene and no GPU. A value that is not finite or
// out of range throws Error(kInvalidArgument).

namespace sconce {

/// Moving a sphere by `normal * depth` takes it out of what it overlaps.
struct Contact {
  Vec3 normal = {};  ///< Of unit length.
  float depth = 0;   ///< Metres.
};

/// Where a ray, or the centre of a moving sphere, is stopped. What starts inside is stopped at once.
struct Impact {
  float distance = 0;  ///< Metres from the start.
  Vec3 normal = {};    ///< Of the surface that was met, of unit length.
};

/// Nothing if they are apart or only touch. A centre inside the box leaves by the nearest face.
[[nodiscard]] SCONCE_API std::optional<Contact> contact(const Sphere& sphere, const Box& box);
[[nodiscard]] SCONCE_API std::optional<Contact> contact(const Sphere& sphere, const Sphere& other);

/// Nothing if it misses, or meets it beyond `maxDistance`.
[[nodiscard]] SCONCE_API std::optional<Impact> raycast(const Ray& ray, const Box& box,
                                                       float maxDistance = std::numeric_limits<float>::infinity());
[[nodiscard]] SCONCE_API std::optional<Impact> raycast(const Ray& ray, const Sphere& sphere,
                                                       float maxDistance = std::numeric_limits<float>::infinity());

/// A box that blocks movement. It may be flat.
struct Solid {
  Box box = {};       ///< In the solid's own space.
  Mat4 toWorld = {};  ///< May turn, scale and mirror. A sheared box grows to a right-angled one around it.
};

/// What Solids::slide made of a motion.
struct SlideResult {
  Vec3 center = {};  ///< Where the sphere ends.
  /// Of the surfaces that were met, the normal that points most upward: near +Y, the sphere stands on a floor.
  std::optional<Vec3> normal = {};
};

/// Solids in an octree.
///
///     sconce::Solids walls;
///     walls.add({{{-5, 0, -5.2F}, {5, 3, -5}}});
///     player.center = walls.slide(player, velocity * seconds).center;
///
/// Any number of threads may query it while none edits it.
class SCONCE_API Solids {
 public:
  Solids();
  ~Solids();
  Solids(Solids&&) noexcept;
  Solids& operator=(Solids&&) noexcept;

  /// Returns its index, counting from 0. That of a removed one is used again.
  std::size_t add(const Solid& solid);
  void remove(std::size_t index);
  /// Whether there is a solid at that index.
  [[nodiscard]] bool contains(std::size_t index) const;
  /// Moves or reshapes one.
  void set(std::size_t index, const Solid& solid);
  /// One that is not enabled blocks nothing.
  void setEnabled(std::size_t index, bool enabled);

  /// The deepest overlap.
  [[nodiscard]] std::optional<Contact> contact(const Sphere& sphere) const;
  /// The first solid along a ray.
  [[nodiscard]] std::optional<Impact> raycast(const Ray& ray,
                                              float maxDistance = std::numeric_limits<float>::infinity()) const;
  /// The first solid in the way of a moving sphere. One that it overlaps but is leaving does not count.
  [[nodiscard]] std::optional<Impact> sweep(const Sphere& sphere, Vec3 motion) const;
  /// Moves a sphere, whose radius is at least 1 cm, as far as it can go, and along whatever it meets. No speed takes
  /// it through a solid. It keeps a gap of 2 mm, so that seams do not catch it. One that starts in a solid is first
  /// put outside.
  [[nodiscard]] SlideResult slide(const Sphere& sphere, Vec3 motion) const;

 private:
  struct State;
  detail::StatePointer<std::unique_ptr<State>> state_;
};

}  // namespace sconce

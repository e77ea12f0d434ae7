#pragma once

#include <sconce/level.hpp>

#include "level/oriented_box.hpp"

namespace sconce {

/// One door of a level: its lights, its leaf and how far it is open.
class Door {
 public:
  /// Checks the description. It is a dud until it is connected.
  explicit Door(const DoorDesc& desc);

  /// Gives a dud its rooms and its lights.
  void connect(std::array<std::uint32_t, 2> rooms, Scene& scene, const LevelOptions& options);
  /// Makes it a dud again: removes the lights and shuts the leaf, where they still exist.
  void disconnect();

  void update(bool locked, const Sphere& player, float seconds, const LevelOptions& options);
  void show(const DoorPalette& palette, float fadeSeconds) const;

  [[nodiscard]] Solid solid() const;
  [[nodiscard]] bool blocks() const { return blocks_; }
  [[nodiscard]] double gapTo(const Sphere& sphere) const;
  [[nodiscard]] const std::array<std::uint32_t, 2>& rooms() const { return rooms_; }
  [[nodiscard]] bool joins(std::size_t room) const { return rooms_[0] == room || rooms_[1] == room; }
  [[nodiscard]] DoorState state() const { return state_; }
  [[nodiscard]] float opening() const { return opening_; }
  [[nodiscard]] std::span<const Light> lights() const { return lights_; }

 private:
  void moveLeaf() const;

  DoorDesc desc_;
  OrientedBox box_;
  std::array<std::uint32_t, 2> rooms_{kNone, kNone};
  DoorState state_ = DoorState::kDud;
  float opening_ = 0;
  bool blocks_ = true;
  std::vector<Light> lights_;
  Vec3 leafShut_, leafRise_;  ///< In the space of the leaf's parent.
};

}  // namespace sconce

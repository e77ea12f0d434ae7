#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <memory>

#include <sconce/export.hpp>

namespace sconce {

/// Refers to an object in a scene. Handles are cheap to copy, and every copy can edit the object; like a pointer, a
/// const handle can too. Dropping a handle removes nothing.
///
/// A handle is stale if it is empty, or its object or scene is gone. Using a stale handle, or giving one to another
/// scene, throws Error(kStaleHandle): it never reaches a different object.
class SCONCE_API Handle {
 public:
  /// False if the handle is stale.
  [[nodiscard]] bool valid() const noexcept;

  /// A small number that no other living object of the same kind in the scene has. Reused after a removal.
  [[nodiscard]] std::uint32_t index() const;

  /// A number of the program's own, such as an entity's id or a pointer. It is kept with the object, and is 0 at first.
  /// An animator shares that of its placed model.
  [[nodiscard]] std::uint64_t userData() const;
  void setUserData(std::uint64_t value) const;

  /// What std::hash gives. It stays the same when the handle goes stale.
  [[nodiscard]] std::size_t hash() const noexcept;

  /// Whether both stand for the same object, which may be gone.
  bool operator==(const Handle&) const = default;

 private:
  friend struct SceneAccess;
  std::shared_ptr<const struct SceneLink> link_;
  std::uint32_t index_ = 0, generation_ = 0;
  std::uint8_t kind_ = 0;
};

}  // namespace sconce

/// Every kind of handle can be the key of an unordered container.
template <std::derived_from<sconce::Handle> Kind>
struct std::hash<Kind> {
  std::size_t operator()(const Kind& handle) const noexcept { return handle.hash(); }
};

#pragma once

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

  /// Whether both stand for the same object, which may be gone.
  bool operator==(const Handle&) const = default;

 private:
  friend struct SceneAccess;
  std::shared_ptr<const struct SceneLink> link_;
  std::uint32_t index_ = 0, generation_ = 0;
  std::uint8_t kind_ = 0;
};

}  // namespace sconce

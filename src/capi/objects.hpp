#pragma once

#include <map>
#include <memory>
#include <unordered_map>
#include <variant>

#include "capi/boundary.hpp"

namespace sconce::capi {

using Object =
    std::variant<Node, Instance, Light, Camera, Placement, Model, Mesh, Material, Texture, Effect, Playback, FogVolume>;

/// Gives a scene's objects numbers that are never used twice, and forgets those whose objects have gone.
class Numbering {
 public:
  Numbering();

  /// The same number each time for the same object; 0 for an empty handle.
  sconce_handle numberOf(const Object& object);
  /// Null if the object is gone.
  [[nodiscard]] const Object* find(sconce_handle number) const;

  /// Calls `use` with the object, which must be of a kind that `use` takes.
  template <class Use>
  void visit(sconce_handle number, Use use) const {
    const Object* object = find(number);
    if (object == nullptr)
      throw Error(ErrorCode::kStaleHandle, "the handle is 0, of another scene, or its object is gone");
    std::visit(
        [&](const auto& handle) {
          if constexpr (std::is_invocable_v<Use, decltype(handle)>) {
            use(handle);
          } else {
            throw Error(ErrorCode::kStaleHandle, "the handle is of another kind of object");
          }
        },
        *object);
  }

  template <class Kind>
  [[nodiscard]] Kind get(sconce_handle number) const {
    Kind result;
    visit(number, [&](const Kind& handle) { result = handle; });
    return result;
  }

 private:
  std::unordered_map<sconce_handle, Object> objects_;
  std::map<std::pair<std::size_t, std::uint32_t>, sconce_handle> bySlot_;  // By kind and index.
  sconce_handle last_;
  std::size_t sweepAt_ = 64;
};

template <class Handle, class... Kinds>
concept OneOf = (std::is_same_v<Handle, Kinds> || ...);

}  // namespace sconce::capi

struct sconce_scene {
  sconce::Scene scene;
  std::shared_ptr<sconce::capi::Numbering> objects = std::make_shared<sconce::capi::Numbering>();  ///< Views share it.
  std::string lastClipName;
};

namespace sconce::capi {

/// Calls `use` with the handle's object.
template <class Use>
sconce_status withObject(sconce_scene* scene, sconce_handle object, Use use) noexcept {
  return attempt([&] { required(scene, "the scene")->objects->visit(object, use); });
}

/// Stores the number of the object that `make(scene, objects)` returns.
template <class Make>
sconce_status produce(sconce_scene* scene, sconce_handle* result, Make make) noexcept {
  return attempt([&] {
    *required(result, "the pointer for the result") = 0;
    required(scene, "the scene");
    *result = scene->objects->numberOf(make(scene->scene, *scene->objects));
  });
}

}  // namespace sconce::capi

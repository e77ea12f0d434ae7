#pragma once

#include <memory>
#include <unordered_map>
#include <variant>

#include "capi/boundary.hpp"
#include "scene/scene_link.hpp"

namespace sconce::capi {

/// In the order of the SCONCE_KIND_ values.
using Object = std::variant<Node, Instance, Light, Camera, Placement, Model, Mesh, Material, Texture, Effect, Playback,
                            FogVolume, Decal, Emitter>;

/// Gives a scene's objects numbers that are never used twice, and forgets those whose objects have gone.
class Numbering {
 public:
  Numbering();

  /// The same number each time for the same object. 0 for a stale handle, unless it is a playback that an event names.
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

  /// An empty handle for 0.
  template <class Kind>
  [[nodiscard]] Kind getOrEmpty(sconce_handle number) const {
    return number == 0 ? Kind() : get<Kind>(number);
  }

  template <class Kind>
  [[nodiscard]] std::vector<Kind> getAll(const sconce_handle* numbers, std::size_t count) const {
    std::vector<Kind> handles;
    for (const sconce_handle number : arrayOf(numbers, count, "the array of handles"))
      handles.push_back(get<Kind>(number));
    return handles;
  }

  template <class Handles>
  void list(const Handles& handles, sconce_handle* to, std::size_t capacity, std::size_t* count) {
    writeList(handles, to, capacity, count, [this](const Object& object) { return numberOf(object); });
  }

 private:
  void sweep();

  std::unordered_map<sconce_handle, Object> objects_;
  std::unordered_map<Object, sconce_handle> numbers_;
  sconce_handle last_;
  std::size_t sweepAt_ = 64;
};

template <class Handle, class... Kinds>
concept OneOf = (std::is_same_v<Handle, Kinds> || ...);

}  // namespace sconce::capi

struct sconce_scene {
  [[nodiscard]] sconce::Scene& scene() const { return *link.owner; }
  /// Holds text for the caller, until the next call that returns any.
  const char* keep(std::string text) { return (lastText = std::move(text)).c_str(); }
  /// Null beyond the last.
  const char* keep(std::vector<std::string> names, std::size_t index) {
    return index < names.size() ? keep(std::move(names[index])) : nullptr;
  }

  sconce::SceneLink& link;               ///< It owns this.
  std::unique_ptr<sconce::Scene> owned;  ///< Null if C++ made the scene.
  std::shared_ptr<sconce::capi::Numbering> objects = std::make_shared<sconce::capi::Numbering>();  ///< Views share it.
  std::string lastText, lastClipName;
  std::vector<sconce::ClipEvent> lastEvents;
};

namespace sconce::capi {

template <class Use>
sconce_status withScene(sconce_scene* scene, Use use) noexcept {
  return attempt([&] { use(required(scene, "the scene")->scene()); });
}

/// Calls `use` with the handle's object.
template <class Use>
sconce_status withObject(sconce_scene* scene, sconce_handle object, Use use) noexcept {
  return attempt([&] { required(scene, "the scene")->objects->visit(object, use); });
}

/// Stores the number of the object that `make(scene, objects)` returns.
template <class Make>
sconce_status produce(sconce_scene* scene, sconce_handle* result, Make make) noexcept {
  return attempt([&] {
    out(result) = 0;
    required(scene, "the scene");
    *result = scene->objects->numberOf(make(scene->scene(), *scene->objects));
  });
}

/// Stores the number of the object that `get` finds from another.
template <class Kind, class Get>
sconce_status follow(sconce_scene* scene, sconce_handle object, sconce_handle* result, Get get) noexcept {
  return produce(scene, result,
                 [&](Scene&, Numbering& objects) { return std::invoke(get, objects.get<Kind>(object)); });
}

}  // namespace sconce::capi

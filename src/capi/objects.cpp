#include "capi/objects.hpp"

#include <random>

namespace sconce::capi {
namespace {

bool isThere(const Object& object) {
  return std::visit([](const auto& handle) { return handle.valid(); }, object);
}

const Handle* asHandle(const Object& object) {
  return std::visit(
      [](const auto& handle) -> const Handle* {
        if constexpr (std::is_convertible_v<decltype(&handle), const Handle*>) return &handle;
        return nullptr;
      },
      object);
}

}  // namespace

// Each scene counts from a random start, so that another's handle is refused.
Numbering::Numbering() : last_(sconce_handle{std::random_device()()} << 31) {}

sconce_handle Numbering::numberOf(const Object& object) {
  if (!isThere(object)) return 0;
  if (objects_.size() >= sweepAt_) {
    std::erase_if(objects_, [](const auto& entry) { return !isThere(entry.second); });
    sweepAt_ = 2 * objects_.size() + 64;
  }
  if (const Handle* handle = asHandle(object)) {
    sconce_handle& known = bySlot_[{object.index(), handle->index()}];
    if (find(known) != nullptr) return known;
    known = last_ + 1;
  }
  objects_.emplace(++last_, object);
  return last_;
}

const Object* Numbering::find(sconce_handle number) const {
  const auto found = objects_.find(number);
  return found != objects_.end() && isThere(found->second) ? &found->second : nullptr;
}

}  // namespace sconce::capi

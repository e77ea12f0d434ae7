#pragma once

#include <utility>

#include <sconce/error.hpp>

namespace sconce::detail {

/// How a public class holds its private state, so that using one that has been moved from throws. Not for hosts.
template <class Pointer>
class StatePointer {
 public:
  explicit StatePointer(Pointer pointer) : pointer_(std::move(pointer)) {}

  [[nodiscard]] const Pointer& checked() const {
    if (!pointer_) throw Error(ErrorCode::kStaleHandle, "the object has been moved from");
    return pointer_;
  }
  auto* operator->() const { return checked().get(); }
  auto& operator*() const { return *checked(); }

 private:
  Pointer pointer_;
};

}  // namespace sconce::detail

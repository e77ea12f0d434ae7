#pragma once

#include <sconce/sconce.h>

#include <algorithm>
#include <bit>
#include <cstring>
#include <span>

#include <sconce/sconce.hpp>

#include "platform/paths.hpp"

// What every function of the C API does at the boundary: errors, pointers and structs of any size.

namespace sconce::capi {

/// For a catch block: notes the exception's message and returns its status.
sconce_status statusOfException() noexcept;

template <class Work>
sconce_status attempt(Work work) noexcept {
  try {
    work();
    return SCONCE_OK;
  } catch (...) {
    return statusOfException();
  }
}

[[noreturn]] void reject(const std::string& reason);

template <class T>
T* required(T* pointer, const char* name) {
  if (pointer == nullptr) reject(std::string(name) + " is null");
  return pointer;
}

inline std::filesystem::path pathOf(const char* utf8, const char* name) {
  return platform::toPath(required(utf8, name));
}

/// Where a call puts what it gives.
template <class T>
T& out(T* pointer) {
  return *required(pointer, "the pointer for the result");
}

/// The pointer may be null if there are no elements.
template <class T>
std::span<T> arrayOf(T* first, std::size_t count, const char* name) {
  return {count == 0 ? nullptr : required(first, name), count};
}

/// An array of the same layout as C++'s; empty for a null pointer.
template <class Element>
std::vector<Element> copied(const void* data, std::size_t count) {
  std::vector<Element> elements(data == nullptr ? 0 : count);
  if (!elements.empty()) std::memcpy(static_cast<void*>(elements.data()), data, count * sizeof(Element));
  return elements;
}

/// As `copied`, but the pointer may be null only if there are no elements.
template <class Element, class T>
std::vector<Element> copiedArray(const T* first, std::size_t count, const char* name) {
  return copied<Element>(arrayOf(first, count, name).data(), count);
}

/// Writes as many converted items as there is room for, and says how many there are.
template <class Items, class T, class Convert>
void writeList(const Items& items, T* to, std::size_t capacity, std::size_t* count, Convert convert) {
  const std::span<T> room = arrayOf(to, capacity, "the array");
  *required(count, "the pointer for the count") = items.size();
  for (std::size_t i = 0; i < std::min(capacity, items.size()); ++i) room[i] = convert(items[i]);
}

/// Null beyond the last.
inline const char* textAt(const std::vector<std::string>& texts, std::size_t index) {
  return index < texts.size() ? texts[index].c_str() : nullptr;
}

/// Gives the caller what `make` returns, to destroy.
template <class Made, class Make>
sconce_status create(Made** result, Make make) noexcept {
  return attempt([&] {
    out(result) = nullptr;
    *result = std::make_unique<Made>(make()).release();
  });
}

/// Writes as much of a struct as the caller's version of it has room for, and zeros for fields of a later version.
template <class Struct>
void writeSized(Struct* to, std::size_t size, Struct value) {
  value.size = size;
  if (to == nullptr) return;
  std::memset(to, 0, size);
  std::memcpy(to, &value, std::min(size, sizeof(Struct)));
}

/// Catches a zeroed struct, and most uninitialised ones: every valid size is a multiple of 4.
template <class Struct>
void checkSize(const Struct& given) {
  constexpr std::size_t kMaxStructBytes = 4096;
  if (given.size <= sizeof(given.size) || given.size > kMaxStructBytes || given.size % 4 != 0)
    reject("a struct's size is not set: fill it with SCONCE_DEFAULTS");
}

/// For a struct that a call fills, whose size the caller has set.
template <class Struct>
void writeOut(Struct* to, const Struct& value) {
  checkSize(out(to));
  writeSized(to, std::min(to->size, sizeof(Struct)), value);
}

/// Fields that the caller's version of the struct lacks get their defaults, as do all for a null pointer.
template <class Struct>
Struct readSized(const Struct* given, void (*setDefaults)(Struct*, std::size_t)) {
  Struct value;
  setDefaults(&value, sizeof(value));
  if (given == nullptr) return value;
  checkSize(*given);
  std::memcpy(&value, given, std::min(given->size, sizeof(Struct)));
  return value;
}

inline Vec2 fromC(sconce_vec2 v) { return {v.x, v.y}; }
inline Vec3 fromC(sconce_vec3 v) { return {v.x, v.y, v.z}; }
inline Color fromC(sconce_color c) { return {c.r, c.g, c.b}; }
inline Quat fromC(sconce_quat q) { return {q.x, q.y, q.z, q.w}; }
inline Box fromC(const sconce_box& box) { return {fromC(box.min), fromC(box.max)}; }
inline Sphere fromC(const sconce_sphere& sphere) { return {fromC(sphere.center), sphere.radius}; }
inline Ray fromC(const sconce_ray& ray) { return {fromC(ray.origin), fromC(ray.direction)}; }
inline Transform fromC(const sconce_transform* t) { return t == nullptr ? Transform{} : std::bit_cast<Transform>(*t); }
inline std::string fromC(const char* text) { return text == nullptr ? "" : text; }
inline sconce_vec2 toC(Vec2 v) { return {v.x, v.y}; }
inline sconce_vec3 toC(Vec3 v) { return {v.x, v.y, v.z}; }
inline sconce_color toC(Color c) { return {c.r, c.g, c.b}; }
inline sconce_transform toC(const Transform& t) { return std::bit_cast<sconce_transform>(t); }

Mat4 matrixOf(const float* elements);
void writeMatrix(const Mat4& matrix, float* elements);
/// From 0xRRGGBBAA.
Rgba rgbaOf(std::uint32_t color);
Image imageOf(std::int32_t width, std::int32_t height, const std::uint8_t* rgba);

LogCallback logOf(sconce_log_function function, void* user);
JobCallback jobsOf(sconce_job_function function, void* user);
ReadCallback readerOf(sconce_read_function function, void* user);

// Structs that more than one topic takes.
Lens lensOf(const sconce_lens* given);
MeshDesc meshOf(const sconce_mesh_data* given);
/// What the struct has no field for stays as it is in `surface`.
Surface surfaceOf(const sconce_surface* given, Surface surface = {});

}  // namespace sconce::capi

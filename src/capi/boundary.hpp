#pragma once

#include <sconce/sconce.h>

#include <algorithm>
#include <bit>
#include <cstring>

#include <sconce/sconce.hpp>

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

/// Writes as much of a struct as the caller's version of it has room for, and zeros for fields of a later version.
template <class Struct>
void writeSized(Struct* to, std::size_t size, Struct value) {
  value.size = size;
  if (to == nullptr) return;
  std::memset(to, 0, size);
  std::memcpy(to, &value, std::min(size, sizeof(Struct)));
}

/// Catches a struct that is zeroed, and most that are not initialised at all: no field ends off a multiple of 4.
template <class Struct>
void checkSize(const Struct& given) {
  constexpr std::size_t kLargest = 4096;
  if (given.size <= sizeof(given.size) || given.size > kLargest || given.size % 4 != 0)
    reject("a struct's size is not set: fill it with SCONCE_DEFAULTS");
}

/// What the caller's version of the struct lacks has its default. So has all of it, for a null pointer.
template <class Struct>
Struct readSized(const Struct* given, void (*setDefaults)(Struct*, std::size_t)) {
  Struct value;
  setDefaults(&value, sizeof(value));
  if (given == nullptr) return value;
  checkSize(*given);
  std::memcpy(&value, given, std::min(given->size, sizeof(Struct)));
  return value;
}

inline Vec3 fromC(sconce_vec3 v) { return {v.x, v.y, v.z}; }
inline Color fromC(sconce_color c) { return {c.r, c.g, c.b}; }
inline Transform fromC(const sconce_transform* t) { return t == nullptr ? Transform{} : std::bit_cast<Transform>(*t); }
inline std::string fromC(const char* text) { return text == nullptr ? "" : text; }
inline sconce_vec3 toC(Vec3 v) { return {v.x, v.y, v.z}; }
inline sconce_color toC(Color c) { return {c.r, c.g, c.b}; }
inline sconce_transform toC(const Transform& t) { return std::bit_cast<sconce_transform>(t); }

LogCallback logOf(sconce_log_function function, void* user);

}  // namespace sconce::capi

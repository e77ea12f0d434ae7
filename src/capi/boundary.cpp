#include "capi/boundary.hpp"

#include <cstdio>
#include <new>

namespace sconce::capi {
namespace {

// Of fixed size, so that reporting a lack of memory needs none.
thread_local std::array<char, 2048> lastError{};

sconce_status noted(sconce_status status, const char* message) {
  std::snprintf(lastError.data(), lastError.size(), "%s", message);
  return status;
}

}  // namespace

sconce_status statusOfException() noexcept {
  constexpr std::array kByErrorCode{SCONCE_INVALID_ARGUMENT, SCONCE_STALE_HANDLE, SCONCE_BAD_FILE, SCONCE_NO_DEVICE,
                                    SCONCE_OUT_OF_MEMORY,    SCONCE_DEVICE_FAULT, SCONCE_CANCELLED};
  try {
    throw;
  } catch (const Error& error) {
    return noted(kByErrorCode[static_cast<std::size_t>(error.code())], error.what());
  } catch (const std::bad_alloc&) {
    return noted(SCONCE_OUT_OF_MEMORY, "out of host memory");
  } catch (const std::exception& error) {
    return noted(SCONCE_INTERNAL_ERROR, error.what());
  } catch (...) {
    return noted(SCONCE_INTERNAL_ERROR, "an unknown exception");
  }
}

void reject(const std::string& reason) { throw Error(ErrorCode::kInvalidArgument, reason); }

Mat4 matrixOf(const float* elements) {
  Mat4 matrix;
  std::copy_n(required(elements, "the matrix"), matrix.elements.size(), matrix.elements.begin());
  return matrix;
}

void writeMatrix(const Mat4& matrix, float* elements) {
  std::ranges::copy(matrix.elements, required(elements, "the matrix"));
}

Rgba rgbaOf(std::uint32_t color) {
  const auto byte = [&](unsigned shift) { return static_cast<std::uint8_t>(color >> shift); };
  return {byte(24), byte(16), byte(8), byte(0)};
}

Image imageOf(std::int32_t width, std::int32_t height, const std::uint8_t* rgba) {
  if (width <= 0 || height <= 0)
    reject("an image's width and height must be above 0, not " + std::to_string(std::min(width, height)));
  const std::size_t bytes = std::size_t{4} * width * height;
  return {{width, height}, copied<std::uint8_t>(required(rgba, "the array of pixels"), bytes)};
}

}  // namespace sconce::capi

const char* sconce_last_error() { return sconce::capi::lastError.data(); }
const char* sconce_version() { return SCONCE_VERSION; }

#pragma once

#include <functional>

#include "gpu/loader.hpp"

namespace sconce::test {

template <auto& entry, class Pointer = std::remove_reference_t<decltype(entry)>>
class Intercept;

/// While it lives, the library's calls of one Vulkan function go to another, which may pass them on to `driver`.
template <auto& entry, class Result, class... Arguments>
class Intercept<entry, Result(VKAPI_PTR*)(Arguments...)> {
 public:
  explicit Intercept(std::function<Result(Arguments...)> function) {
    gpu::loadVulkan();
    replacement = std::move(function);
    driver = entry;
    entry = call;
  }
  ~Intercept() { entry = driver; }
  Intercept(const Intercept&) = delete;
  Intercept& operator=(const Intercept&) = delete;

  static inline Result(VKAPI_PTR* driver)(Arguments...) = nullptr;

 private:
  static Result VKAPI_CALL call(Arguments... arguments) { return replacement(arguments...); }

  static inline std::function<Result(Arguments...)> replacement;
};

}  // namespace sconce::test

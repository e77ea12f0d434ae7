#pragma once

#include <map>
#include <mutex>
#include <string_view>

#include "gpu/pipeline.hpp"

namespace sconce::render {

struct EmbeddedShader {
  std::string_view name;  ///< Its path below src/render, and its variant if it has any: "a/b.vert PERMUTATION=1".
  gpu::Spirv code;
};

std::span<const EmbeddedShader> embeddedShaders();
gpu::Spirv shaderCode(std::string_view name);
/// Adds the constant of software.glsl. Those that are left out are 0.
gpu::Constants withDeviceConstants(const gpu::Device& device, gpu::Constants constants);

/// The compute pipelines of one device, each built when it is first asked for, by any thread.
class Pipelines {
 public:
  explicit Pipelines(gpu::Device& device) : device_(device) {}

  /// `name` must be a literal.
  const gpu::Pipeline& operator()(std::string_view name, const gpu::Constants& constants = {});

 private:
  gpu::Device& device_;
  std::mutex mutex_;
  std::map<std::pair<std::string_view, gpu::Constants>, gpu::Pipeline> built_;
};

}  // namespace sconce::render

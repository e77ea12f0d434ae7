#include "render/shaders.hpp"

#include <stdexcept>

#include "render/shared/language.h"

namespace sconce::render {

gpu::Spirv shaderCode(std::string_view name) {
  for (const EmbeddedShader& shader : embeddedShaders()) {
    if (shader.name == name) return shader.code;
  }
  throw std::logic_error("no shader is called " + std::string(name));
}

gpu::Constants withDeviceConstants(const gpu::Device& device, gpu::Constants constants) {
  constants.resize(kSoftwareConstantId);
  constants.push_back(device.isSoftware() ? VK_TRUE : VK_FALSE);
  return constants;
}

const gpu::Pipeline& Pipelines::operator()(std::string_view name, const gpu::Constants& constants) {
  auto found = built_.find({name, constants});
  if (found == built_.end()) {
    const gpu::Constants all = withDeviceConstants(device_, constants);
    found = built_.emplace(std::pair(name, constants), gpu::Pipeline(device_, shaderCode(name), all)).first;
  }
  return found->second;
}

void Pipelines::buildAll() {
  for (const EmbeddedShader& shader : embeddedShaders()) {
    const bool possible = device_.context().wideAtomics || !shader.name.starts_with("raster/");
    if (possible && shader.name.find(".comp") != std::string_view::npos) (*this)(shader.name);
  }
}

}  // namespace sconce::render

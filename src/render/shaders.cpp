#include "render/shaders.hpp"

#include <stdexcept>

namespace sconce::render {

gpu::Spirv shaderCode(std::string_view name) {
  for (const EmbeddedShader& shader : embeddedShaders()) {
    if (shader.name == name) return shader.code;
  }
  throw std::logic_error("no shader is called " + std::string(name));
}

const gpu::Pipeline& Pipelines::operator()(std::string_view name, const gpu::Constants& constants) {
  auto found = built_.find({name, constants});
  if (found == built_.end()) {
    found = built_.emplace(std::pair(name, constants), gpu::Pipeline(device_, shaderCode(name), constants)).first;
  }
  return found->second;
}

void Pipelines::buildAll() {
  for (const EmbeddedShader& shader : embeddedShaders()) {
    if (shader.name.find(".comp") != std::string_view::npos) (*this)(shader.name);
  }
}

}  // namespace sconce::render

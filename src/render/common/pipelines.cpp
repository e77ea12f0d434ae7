#include "render/common/pipelines.hpp"

#include <stdexcept>

#include "render/common/bindings.h"

namespace sconce::render {

static_assert(kTexelAlias == gpu::kTexelAliasOffset);

gpu::Spirv Pipelines::code(std::string_view name) const {
  for (const EmbeddedShader& shader : embeddedShaders()) {
    if (shader.name == name && (!shader.samplesTextures || shader.textureHeap == device_.profile().textureHeap))
      return shader.code;
  }
  throw std::logic_error("no shader is called " + std::string(name));
}

gpu::PipelineSetup Pipelines::setup(std::string_view name, gpu::Constants constants) const {
  constants.resize(kSoftwareConstantId);
  constants.push_back(device_.profile().softwareShaders ? VK_TRUE : VK_FALSE);
  return {std::string(name), std::move(constants), persistentSets_};
}

const gpu::Pipeline& Pipelines::operator()(const Shader& shader) {
  std::unique_lock lock(mutex_);
  if (const auto found = built_.find(shader); found != built_.end()) return found->second;
  lock.unlock();
  gpu::Pipeline pipeline(device_, setup(shader.name, shader.constants), code(shader.name));
  lock.lock();
  return built_.try_emplace(shader, std::move(pipeline)).first->second;
}

}  // namespace sconce::render

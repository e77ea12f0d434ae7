#include "render/common/pipelines.hpp"

#include <stdexcept>

#include "render/common/language.h"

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
  std::unique_lock lock(mutex_);
  if (const auto found = built_.find({name, constants}); found != built_.end()) return found->second;
  lock.unlock();
  gpu::Pipeline pipeline(device_, shaderCode(name), withDeviceConstants(device_, constants));
  lock.lock();
  return built_.try_emplace({name, constants}, std::move(pipeline)).first->second;
}

}  // namespace sconce::render

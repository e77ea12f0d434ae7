#pragma once

#include <map>
#include <mutex>
#include <string_view>
#include <tuple>

#include "gpu/pipeline.hpp"

namespace sconce::render {

struct EmbeddedShader {
  std::string_view name;  ///< Its path below src/render, and its variant if it has any: "a/b.comp MASKED=1".
  bool samplesTextures;   ///< It is there twice, for each of the two ways to keep them.
  bool textureHeap;
  gpu::Spirv code;
};

std::span<const EmbeddedShader> embeddedShaders();

/// A compute shader with values for its specialisation constants. Those that are left out are 0.
struct Shader {
  Shader(const char* path) : name(path) {}  // NOLINT(google-explicit-constructor)
  Shader(std::string_view path, gpu::Constants values) : name(path), constants(std::move(values)) {}

  bool operator<(const Shader& other) const {
    return std::tie(name, constants) < std::tie(other.name, other.constants);
  }

  std::string_view name;  ///< It must be a literal.
  gpu::Constants constants;
};

/// The compute pipelines of one device, each built when it is first asked for, by any thread.
class Pipelines {
 public:
  /// `persistentSets` are the layouts of kSceneSet and kTextureSet, for shaders that read them.
  explicit Pipelines(gpu::Device& device, std::vector<VkDescriptorSetLayout> persistentSets = {})
      : device_(device), persistentSets_(std::move(persistentSets)) {}

  const gpu::Pipeline& operator()(const Shader& shader);

  // For pipelines that others own.
  [[nodiscard]] gpu::Device& device() const { return device_; }
  /// The variant that suits the device.
  [[nodiscard]] gpu::Spirv code(std::string_view name) const;
  /// Adds the constant of software.glsl.
  [[nodiscard]] gpu::PipelineSetup setup(std::string_view name, gpu::Constants constants = {}) const;

 private:
  gpu::Device& device_;
  std::vector<VkDescriptorSetLayout> persistentSets_;
  std::mutex mutex_;
  std::map<Shader, gpu::Pipeline> built_;
};

}  // namespace sconce::render

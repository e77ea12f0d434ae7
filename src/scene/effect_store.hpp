#pragma once

#include <map>
#include <optional>
#include <unordered_map>
#include <unordered_set>

#include <sconce/effect.hpp>

#include "platform/files.hpp"
#include "scene/instance_store.hpp"

namespace sconce {

/// By name, so that they outlast a reload that changes the order of the uniforms.
using NamedValues = std::map<std::string, ParameterValue, std::less<>>;

struct EffectState {
  std::filesystem::path path;
  EffectOptions options;
  platform::FileStatus stamp;  ///< Of the file as it was last read.
  std::string error;
  NamedValues values;
  std::shared_ptr<const EffectBinding> shared;  ///< For users with no values of their own.
  std::unordered_set<std::uint32_t> users;      ///< Instances, as last resolved.
};

/// Effects, what they are attached to, and their files.
class EffectStore : public Pool<EffectState> {
 public:
  EffectStore(SceneData& data, ChangeLog& changes, const ResourceStore& resources, InstanceStore& instances)
      : data_(data), changes_(changes), resources_(resources), instances_(instances) {}

  std::uint32_t load(const std::filesystem::path& path, const EffectOptions& options);
  void destroy(std::uint32_t effect);
  void reloadSavedFiles();

  /// `effect` may be kNone.
  void attachToInstance(std::uint32_t instance, std::uint32_t effect);
  void attachToMaterial(std::uint32_t material, std::uint32_t effect);
  /// Its own, or else its material's, or else kNone.
  [[nodiscard]] std::uint32_t effectOf(std::uint32_t instance) const;

  /// Throws unless the effect has such a parameter.
  void checkValue(std::uint32_t effect, std::string_view name, const ParameterValue& value) const;
  /// Throws if a parameter has the texture as its value.
  void checkUnused(const TextureSource& texture) const;
  void setValue(std::uint32_t effect, std::string_view name, const ParameterValue& value);
  void setInstanceValue(std::uint32_t instance, std::string_view name, const ParameterValue& value);

  /// Brings the effects of changed instances into their records.
  void resolve();

 private:
  struct Attachment {
    std::uint32_t ownerGeneration = 0;
    std::optional<SlotRef> effect;
    NamedValues values;
    bool valuesChanged = false;
  };
  using Attachments = std::unordered_map<std::uint32_t, Attachment>;

  [[nodiscard]] std::uint32_t attachedEffect(const Attachments& attachments, const Slots& owners,
                                             std::uint32_t owner) const;
  void rebind(std::uint32_t effect, std::shared_ptr<const EffectProgram> program);
  void resolve(std::uint32_t instance);

  SceneData& data_;
  ChangeLog& changes_;
  const ResourceStore& resources_;
  InstanceStore& instances_;
  Attachments onInstances_, onMaterials_;
  std::unordered_map<std::uint32_t, std::uint32_t> resolved_;  // From an instance to the effect whose user it is.
};

}  // namespace sconce

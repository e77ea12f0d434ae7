#pragma once

#include <unordered_map>

#include "assets/model_data.hpp"

namespace sconce {

/// What a look calls each of a model's nodes and materials.
struct LookNames {
  explicit LookNames(const ModelData& model);

  struct List {
    std::vector<std::string> names;
    std::unordered_map<std::string, std::uint32_t> indices;

    /// kNone if there is none.
    [[nodiscard]] std::uint32_t find(const std::string& name) const;
  };
  List nodes, materials;
};

/// An entry of a look, laid over the file's node.
struct TunedNode {
  std::string lookName;
  LookEntry entry;
  std::uint32_t source = kNone;  ///< kNone for one that the look adds.
  std::string name, extras;
  std::optional<Transform> transform;  ///< Empty: the file's.
  Marks marks;
};

struct TunedMaterial {
  LookEntry entry;
  std::uint32_t source = kNone;  ///< kNone for one that the look adds.
};

/// A look, matched with a model. Entries that find no object are left out, and warned about.
struct Look {
  Look() = default;
  /// Entries that are as in `before` are shared with that.
  Look(const LookFile& file, const ModelData& model, const LookNames& names, const Look& before);

  std::map<std::string, std::shared_ptr<const TunedNode>> nodes;
  std::map<std::string, TunedMaterial> materials;
  std::vector<std::string> warnings;
};

}  // namespace sconce

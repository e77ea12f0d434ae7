#include "assets/load_gltf.hpp"
#include "scene/access.hpp"

namespace sconce {

Model Scene::load(const std::filesystem::path& path, const LoadOptions& options) {
  return addModel(*this, loadGltf(path, options));
}

}  // namespace sconce

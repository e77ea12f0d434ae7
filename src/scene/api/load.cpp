#include "assets/load_gltf.hpp"
#include "scene/access.hpp"
#include "scene/fix_up.hpp"

namespace sconce {

Model Scene::load(const std::filesystem::path& path, const LoadOptions& options) {
  check(options.fixUp);
  ModelData model = loadGltf(path, options);
  apply(options.fixUp, model);
  return addModel(*this, std::move(model));
}

}  // namespace sconce

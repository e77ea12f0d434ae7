#include "assets/load_gltf.hpp"
#include "assets/text.hpp"
#include "assets/textures/prepare_images.hpp"
#include "core/log.hpp"
#include "core/work_scope.hpp"
#include "platform/paths.hpp"
#include "scene/access.hpp"
#include "scene/fix_up.hpp"

namespace sconce {

/// A model that has acquired nothing of any scene.
struct AssetState : LoadedModel {
  using LoadedModel::LoadedModel;
};

struct AssetAccess {
  static Asset make(std::shared_ptr<const AssetState> state) {
    Asset asset;
    asset.state_ = std::move(state);
    return asset;
  }
  static const LoadedModel& modelOf(const Asset& asset) {
    if (!asset.state_) throw Error(ErrorCode::kStaleHandle, "the asset is empty");
    return *asset.state_;
  }
};

namespace {

/// Runs the steps of a load under its job system, until it is cancelled.
template <class Steps>
auto runLoad(const std::filesystem::path& path, const JobCallback& jobs, const std::stop_token& cancel,
             const Steps& steps) {
  try {
    const WorkScope scope(jobs, cancel);
    WorkScope::throwIfCancelled();
    auto result = steps();
    WorkScope::throwIfCancelled();
    return result;
  } catch (const Cancelled&) {
    throw Error(ErrorCode::kCancelled, printable(platform::toUtf8(path)) + ": the load was cancelled");
  }
}

ModelData readFixedUp(const std::filesystem::path& path, const LoadOptions& options) {
  check(options.fixUp);
  ModelData model = loadGltf(path, options);
  apply(options.fixUp, model);
  return model;
}

template <class Loaded>
Loaded withLookReported(Loaded model, const LoadOptions& options) {
  for (const std::string& line : model->look.warnings) logTo(options.log, LogLevel::kWarning, line);
  return model;
}

/// For a step that is the part of the whole between those two shares.
std::function<void(float)> partOf(const std::function<void(float)>& progress, float from, float to) {
  if (!progress) return {};
  return [&progress, from, to](float share) { progress(std::lerp(from, to, share)); };
}

Model adopt(SceneState& scene, std::unique_ptr<LoadedModel> model) {
  model->acquire(scene.resources);
  return SceneAccess::make<Model>(scene, HandleKind::kModel, scene.models.add(std::move(model)));
}

}  // namespace

Asset loadAsset(const std::filesystem::path& path, const LoadOptions& options) {
  constexpr float kMeshShare = 0.7F;
  LoadOptions reading = options;
  reading.progress = partOf(options.progress, 0, kMeshShare);
  return runLoad(path, options.jobs, options.cancel, [&] {
    auto state = withLookReported(std::make_shared<AssetState>(readFixedUp(path, reading)), options);
    state->preparedImages = prepareImages(state->data, partOf(options.progress, kMeshShare, 1));
    return AssetAccess::make(std::move(state));
  });
}

std::vector<std::string> Asset::warnings() const { return AssetAccess::modelOf(*this).warnings(); }

Model Scene::add(const Asset& asset) {
  return adopt(*SceneAccess::stateOf(*this), std::make_unique<LoadedModel>(AssetAccess::modelOf(asset)));
}

// Textures are left to a renderer, so that a server or a tool that has none pays nothing for them.
Model Scene::load(const std::filesystem::path& path, const LoadOptions& options) {
  SceneState& scene = *SceneAccess::stateOf(*this);
  return adopt(scene, runLoad(path, options.jobs ? options.jobs : scene.jobs, options.cancel, [&] {
                 return withLookReported(std::make_unique<LoadedModel>(readFixedUp(path, options)), options);
               }));
}

Model addModel(Scene& scene, ModelData data) {
  return adopt(*SceneAccess::stateOf(scene), std::make_unique<LoadedModel>(std::move(data)));
}

}  // namespace sconce

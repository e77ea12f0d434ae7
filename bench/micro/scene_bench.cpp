#include <cstdlib>
#include <sstream>

#include <benchmark/benchmark.h>

#include "allocations.hpp"
#include "models.hpp"
#include "scene/access.hpp"
#include "scene/camera_view.hpp"

namespace sconce {
namespace {

Frustum viewFrom(Vec3 eye, Vec3 target, float farPlane) {
  return CameraView({.farPlane = farPlane}, toMatrix(toPose(lookAt(eye, target))), 16.0F / 9).frustum();
}

/// Times all that the scene does in a frame, once its clips have been through a loop. Returns the allocations.
std::size_t timeFrames(benchmark::State& state, Scene& scene, const Frustum& view, int framesInALoop) {
  SceneReader reader(scene);
  std::size_t changed = 0;
  const auto frame = [&] {
    scene.advance(1.0 / 60);
    reader.prepare(view);
    ChangeLog& log = reader.changes();
    changed = log.instances.indices().size() + log.lights.indices().size();
    for (ChangedSet* set : {&log.instances, &log.lights, &log.instanceTree.nodes, &log.instanceTree.cells,
                            &log.lightTree.nodes, &log.lightTree.cells}) {
      set->clear();
    }
  };
  for (int i = 0; i < framesInALoop + 2; ++i) frame();
  std::size_t allocations = 0;
  for ([[maybe_unused]] auto iteration : state) {
    const std::size_t before = allocationCount();
    frame();
    allocations += allocationCount() - before;
  }
  state.counters["changed"] = static_cast<double>(changed);
  state.counters["allocations"] = static_cast<double>(allocations);
  return allocations;
}

/// 1,000 copies of a model, each with two blended clips and an additive one.
void timeCrowd(benchmark::State& state, Scene& scene, const Model& model, const std::array<std::string, 3>& clips) {
  const bool seen = state.range(0) != 0;
  scene.setAnimationThreads(static_cast<int>(state.range(1)));
  for (int i = 0; i < 1000; ++i) {
    const auto [row, column] = std::div(i, 40);
    const Animator animator =
        model.place({{2.0F * static_cast<float>(column), 0, 2.0F * static_cast<float>(row)}}).animator();
    animator.play(clips[0], {.time = 0.001 * i});
    animator.play(clips[1], {.weight = 0.4F, .time = 0.003 * i, .layer = 1});
    animator.play(clips[2], {.weight = 0.8F, .time = 0.007 * i, .additive = true});
  }
  const Frustum view = viewFrom({40, 100, 25}, {40, seen ? 0.0F : 200.0F, 25}, 500);
  const std::size_t allocations = timeFrames(state, scene, view, 60);
  // Another thread's memory grows when it first gets work, which on a busy machine may be late.
  if (allocations > 0 && state.range(1) == 1) state.SkipWithError("a steady frame allocated memory");
}

void crowd(benchmark::State& state) {
  Scene scene;
  timeCrowd(state, scene, addModel(scene, makeCharacter()), {"walk", "run", "shoot"});
}
BENCHMARK(crowd)
    ->ArgNames({"seen", "threads"})
    ->Args({1, 1})
    ->Args({1, 2})
    ->Args({0, 1})
    ->Unit(benchmark::kMillisecond)
    ->UseRealTime();

/// The same with a real character, given as SCONCE_CHARACTER=FILE,CLIP,CLIP,ADDITIVE_CLIP.
void fileCrowd(benchmark::State& state) {
  std::istringstream fields(std::getenv("SCONCE_CHARACTER"));
  std::string file;
  std::array<std::string, 3> clips;
  std::getline(fields, file, ',');
  for (std::string& clip : clips) std::getline(fields, clip, ',');
  try {
    Scene scene;
    timeCrowd(state, scene, scene.load(file), clips);
  } catch (const Error& error) {
    state.SkipWithError(error.what());
  }
}
[[maybe_unused]] const bool kHasFileCrowd =
    std::getenv("SCONCE_CHARACTER") &&
    benchmark::RegisterBenchmark("fileCrowd", fileCrowd)->Args({1, 1})->Unit(benchmark::kMillisecond);

void levelFrame(benchmark::State& state) {
  Scene scene;
  addModel(scene, makeLevel(static_cast<int>(state.range(0)))).place().animator().play(0);
  if (state.range(1) != 0) {
    for (const Light& light : scene.lights()) light.setFlicker({.depth = 0.3F, .seed = light.index()});
  }
  timeFrames(state, scene, viewFrom({2, 2, 2}, {10, 2, 10}, 100), 600);
}
BENCHMARK(levelFrame)->ArgNames({"side", "flicker"})->ArgsProduct({{16, 64}, {0, 1}})->Unit(benchmark::kMillisecond);

/// From a file's data to records and octrees.
void levelPlacing(benchmark::State& state) {
  const ModelData level = makeLevel(static_cast<int>(state.range(0)));
  for ([[maybe_unused]] auto iteration : state) {
    Scene scene;
    addModel(scene, level).place();
    benchmark::DoNotOptimize(scene.bounds());
  }
}
BENCHMARK(levelPlacing)->ArgName("side")->Arg(64)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace sconce

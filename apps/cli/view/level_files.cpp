#include "level_files.hpp"

#include <future>
#include <utility>

namespace sconce::cli {

using namespace std::chrono_literals;

std::vector<std::filesystem::path> LevelFiles::paths() const {
  std::vector<std::filesystem::path> result;
  for (const File& file : files_) result.push_back(file.path);
  return result;
}

LevelFiles::Stamps LevelFiles::stampsOf(const std::vector<std::filesystem::path>& paths) {
  Stamps stamps;
  for (const std::filesystem::path& path : paths) {
    // Blender writes a .gltf file's geometry beside it, under the same name.
    for (const auto& part : {path, std::filesystem::path(path).replace_extension(".bin")}) {
      stamps.push_back(platform::statusOf(part));
    }
  }
  return stamps;
}

Model LevelFiles::load(const std::filesystem::path& path, const std::string& what, const Progress& progress) {
  const Clock::time_point start = Clock::now();
  std::future<Model> model = std::async(std::launch::async, [&] {
    LoadOptions how = options_.loadOptionsFor(path);
    how.look = false;
    return scene_.load(path, how);
  });
  // A quick reload leaves the old picture up, and so does not flash.
  for (auto patience = 400ms; model.wait_for(patience) != std::future_status::ready; patience = 50ms) {
    progress(what, std::chrono::duration<double>(Clock::now() - start).count());
  }
  return model.get();
}

void LevelFiles::open(const std::vector<std::filesystem::path>& paths, const Progress& progress) {
  // From before the reading, so that a save during it counts as new.
  const Stamps stamps = stampsOf(paths);
  std::vector<File> opened;
  try {
    for (const std::filesystem::path& path : paths) {
      const std::string count = " (" + std::to_string(opened.size() + 1) + " of " + std::to_string(paths.size()) + ")";
      const Model model = load(path, "Loading " + path.filename().string() + (paths.size() > 1 ? count : ""), progress);
      File& file = opened.emplace_back(File{path, model});
      file.placement = model.place();
      if (options_.loading.fixUp == FixUp()) continue;
      const Node top = file.placement.nodes().front();
      file.toWorld = top.worldMatrix();
      file.unit = top.transform().scale.x;
    }
  } catch (...) {
    for (const File& file : opened) file.model.unload();
    throw;
  }
  for (const File& file : std::exchange(files_, opened)) file.model.unload();
  tried_ = seen_ = stamps;
}

bool LevelFiles::savedAgain() {
  if (Clock::now() - lastPoll_ < 200ms) return false;
  lastPoll_ = Clock::now();
  const Stamps stamps = stampsOf(paths());
  return std::exchange(seen_, stamps) == stamps && std::exchange(tried_, stamps) != stamps;
}

}  // namespace sconce::cli

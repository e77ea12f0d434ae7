#pragma once

#include <chrono>
#include <functional>

#include <sconce/scene.hpp>

#include "options.hpp"
#include "platform/files.hpp"

namespace sconce::cli {

/// The files that the viewer shows, and the watch on them.
class LevelFiles {
 public:
  struct File {
    std::filesystem::path path;
    Model model;
    Placement placement;
    Mat4 toWorld;    ///< From the file's space, by the fix-up.
    float unit = 1;  ///< Metres in one unit of the file.
  };
  /// Called now and then during a slow load, while another thread has the scene.
  using Progress = std::function<void(const std::string& what, double seconds)>;

  LevelFiles(Scene& scene, const Options& options) : scene_(scene), options_(options) {}

  [[nodiscard]] const std::vector<File>& files() const { return files_; }
  [[nodiscard]] std::vector<std::filesystem::path> paths() const;

  /// Replaces the files, which have no looks yet. If one fails it throws, and the old ones stay.
  void open(const std::vector<std::filesystem::path>& paths, const Progress& progress);
  /// True once for each save, when the writing has paused.
  bool savedAgain();

 private:
  using Clock = std::chrono::steady_clock;
  using Stamps = std::vector<platform::FileStatus>;

  static Stamps stampsOf(const std::vector<std::filesystem::path>& paths);
  Model load(const std::filesystem::path& path, const std::string& what, const Progress& progress);

  Scene& scene_;
  const Options& options_;
  std::vector<File> files_;
  Stamps tried_, seen_;
  Clock::time_point lastPoll_;
};

}  // namespace sconce::cli

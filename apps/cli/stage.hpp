#pragma once

#include "options.hpp"
#include "rooms.hpp"

namespace sconce::cli {

/// The scene that the command line describes: its files, placed, and the clips that play on them.
class Stage {
 public:
  struct File {
    Model model;
    Placement placement;
    std::filesystem::path path;
  };

  explicit Stage(const Options& options);

  [[nodiscard]] Scene& scene() { return scene_; }
  [[nodiscard]] const std::vector<File>& files() const { return files_; }
  [[nodiscard]] Rooms& rooms() { return *rooms_; }
  /// The files' names, for messages.
  [[nodiscard]] const std::string& label() const { return label_; }

  /// The looks', and over them the command line's.
  [[nodiscard]] Settings settings() const;

  /// Starts the clips, at the first frame.
  void play();
  /// Each frame's time comes from its number, so no error builds up. Frames must not go back.
  void showFrame(int frame);

 private:
  struct Playing {
    Playback playback;
    double duration = 0;
    std::optional<double> heldAt = {};
    bool loops = true;
  };

  Playing& start(const File& file, std::size_t clip, PlayOptions how);
  void startBaseClips();
  void startAdditive(const std::string& text, int layer);
  [[nodiscard]] bool hasClip(std::string_view name) const;
  void requireClip(std::string_view name) const;

  const Options& options_;
  Scene scene_;
  std::vector<File> files_;
  std::unique_ptr<Rooms> rooms_;
  std::string label_;
  std::vector<Playing> playing_;
};

}  // namespace sconce::cli

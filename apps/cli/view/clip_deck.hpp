#pragma once

#include "additive.hpp"
#include "level_files.hpp"
#include "options.hpp"

namespace sconce::cli {

/// Every clip of the level, each on a layer of its own, and the panel that plays them.
class ClipDeck {
 public:
  /// For files that have just been loaded. Clips of the same name play on as they did; if there is none, each
  /// file's first one starts.
  void load(const std::vector<LevelFiles::File>& files);
  /// Plays what --clip, --additive and --time ask for. Throws for an unknown clip.
  void start(const Options& options);
  /// Call it in every frame, after the scene has advanced.
  void noteTimes();
  void togglePause();
  void showPanel();

 private:
  struct Track {
    Animator animator;
    ClipInfo clip;
    int index = 0;  // In its file.
    bool on = false, additive = false;
    float weight = 1, speed = 1, time = 0;
    Playback playback;
    Additive requested;  // By --additive: its mask, reference and hold.
  };

  void restart(Track& track) const;
  void showTrack(Track& track) const;
  /// By name, else by index.
  std::vector<Track*> find(const std::string& wanted);

  std::vector<Track> tracks_;
  bool paused_ = false;
};

}  // namespace sconce::cli

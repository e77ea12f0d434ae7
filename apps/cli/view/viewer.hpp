#pragma once

#include "clip_deck.hpp"
#include "editor.hpp"
#include "gui.hpp"
#include "navigator.hpp"
#include "panels.hpp"
#include "rooms.hpp"

namespace sconce::cli {

/// The window of `sconce view`, and its loop.
class Viewer {
 public:
  /// Throws if the files cannot be shown. Later failures go to the status line.
  Viewer(const Options& options, const LogCallback& log);
  void run();

 private:
  void open(const std::vector<std::filesystem::path>& paths, const std::string& greeting);
  void load(const std::vector<std::filesystem::path>& paths);
  void reload();
  /// Gives the files just loaded their rooms, edits and saved lights. Clips come last, as the others need the rest
  /// pose.
  void dress();
  void readLights();
  /// A wrong mark is reported, and the level is then shown without its doors' lights.
  void readRooms();
  void showProgress(const std::string& what, double seconds);

  void handle(const Events& events);
  void press(KeyPress press);
  [[nodiscard]] Steering steering(const Events& events, float seconds) const;
  void addLight(LightType type);
  void nextCamera();
  void stepDebugView(int step);
  void frame(const std::optional<Box>& box);
  void saveEditedLights();
  void saveScreenshot();

  void showSidePanel();
  void showEditTab();
  void showViewTab();
  void showStatus() const;
  void draw();

  /// Puts what goes wrong in the status line, unless the device is beyond use.
  void attempt(const std::function<void()>& action);
  void say(const std::string& text, bool failure = false);

  const Options& options_;
  Window window_;
  Gui gui_{window_};
  Scene scene_;
  Renderer renderer_;
  Presenter presenter_{renderer_, window_.createSurface(vulkanInstance(renderer_))};
  View view_{renderer_, {1, 1}};

  LevelFiles level_{scene_, options_.fixUp};
  std::optional<Rooms> rooms_;  // None while a mark is wrong.
  Effect effect_;
  Navigator navigator_{scene_};
  Editor editor_{scene_};
  LightFile lightFile_;
  ClipDeck clips_;
  StatisticsPanel statistics_;

  std::string status_;
  float statusSeconds_ = 0;  // Left to show it.
  bool failed_ = false;
  bool panelShown_ = true, helpShown_ = false, marksShown_ = true, vsync_ = true;
};

}  // namespace sconce::cli

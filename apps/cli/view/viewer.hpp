#pragma once

#include "clip_deck.hpp"
#include "gizmo.hpp"
#include "gui.hpp"
#include "inspector.hpp"
#include "navigator.hpp"
#include "outliner.hpp"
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
  /// Gives the files just loaded their looks and rooms. Clips come last, as the others need the rest pose.
  void setUpLevel();
  void readLooks();
  void tellNewWarnings();
  /// A wrong mark is reported, and the level is then shown without its doors' lights.
  void readRooms(const LogCallback& log);
  void applySettings();
  /// By measuring, unless the command line or the look has chosen one.
  void chooseQuality();
  /// Brings the settings, the rooms and the title up to the edits.
  void followEdits();
  void showProgress(const std::string& what, double seconds);

  void handle(const Events& events);
  void press(KeyPress press);
  void click(glm::vec2 point);
  void steer(float seconds);
  [[nodiscard]] Steering steering(float seconds) const;
  [[nodiscard]] Screen screen() const;
  void nextCamera();
  void stepDebugView(int step);
  void frame(const std::optional<Box>& box);
  void save();
  void saveScreenshot();
  /// Asks first, if there is unsaved work.
  void leaveFor(std::function<void()> action);

  /// Where a new object goes: on the surface in the middle of the picture, or 3 m ahead.
  [[nodiscard]] RayHit spotAhead() const;
  void addLight(LightType type);
  void addFog();
  void addParticles(const char* preset);
  void addDecal();
  void aimAt(glm::vec3 target);
  void toggleLookingThrough();

  [[nodiscard]] float panelWidth() const;
  [[nodiscard]] bool hasRightPanel() const;
  void showPanels();
  void showToolbar();
  void showAddMenu();
  void showEditTab();
  void showViewTab();
  void showQuestion();
  void showStatus() const;
  void draw();

  /// Puts what goes wrong in the status line, unless the device is beyond use.
  void attempt(const std::function<void()>& action);
  void say(const std::string& text, bool failure = false);

  /// The camera rides with a light, and steers it.
  struct Ride {
    Named light;
    Mat4 cameraBefore;
    float fovBefore = 1;
  };

  const Options& options_;
  std::map<std::string, std::string> overrides_;  // Settings that are not saved.
  Window window_;
  Gui gui_{window_};
  Scene scene_;
  Renderer renderer_;
  Presenter presenter_{renderer_, window_.createSurface(vulkanInstance(renderer_))};
  View view_{renderer_, {1, 1}};

  LevelFiles level_{scene_, options_};
  std::optional<Rooms> rooms_;  // None while a mark is wrong.
  Effect effect_;
  Navigator navigator_{scene_};
  Editor editor_{level_};
  int settingsVersion_ = -1, roomsVersion_ = -1;  // The editor's.
  Inspector inspector_;
  Outliner outliner_;
  Gizmo gizmo_;
  std::optional<Ride> ride_;
  ClipDeck clips_;
  StatisticsPanel statistics_;

  std::function<void()> leaving_;  // What waits for the answer.
  std::set<int> plainKeys_;        // Down, and not as part of a shortcut.
  std::set<std::string> told_;
  int answerKey_ = 0;
  std::string title_, status_;
  float statusSeconds_ = 0;  // Left to show it.
  bool failed_ = false, quitting_ = false, aiming_ = false, editTabWanted_ = false;
  bool panelShown_ = true, helpShown_ = false, marksShown_ = true, roomsShown_ = false, vsync_ = true;
};

}  // namespace sconce::cli

#include "viewer.hpp"

#include <atomic>
#include <thread>
#include <utility>

#include "camera.hpp"
#include "commands.hpp"
#include "picking.hpp"
#include "platform/program/refresh_rate.hpp"
#include "text.hpp"

namespace sconce::cli {

Viewer::Viewer(const Options& options, const LogCallback& log)
    : options_(options),
      window_(options.size),
      renderer_(scene_, {.settings = options.settingsOver({}),
                         .device = options.device,
                         .validate = options.validate,
                         .log = log,
                         .instanceExtensions = Window::instanceExtensions(),
                         .window = &window_.forRenderer()}) {
  presenter_.setRefreshRate(platform::refreshRate());
  for (const auto& [key, value] : options.settings) overrides_[key] = value;
  if (options.effect) effect_ = scene_.loadEffect(*options.effect);
  open(options.scenes, "F1 shows the keys");
  clips_.start(options);
  showProgress("Preparing shaders", 0);
  attempt([&] { chooseQuality(); });
}

void Viewer::chooseQuality() {
  constexpr float kGpuMs = 14;  // Of a sixtieth of a second, with some to spare for heavier views.
  applySettings();
  if (overrides_.contains("quality") || renderer_.settings().quality != Quality::kHigh || window_.size() == Size{})
    return;
  if (renderer_.chooseQuality(navigator_.camera(), window_.size(), kGpuMs) == Quality::kHigh) return;
  overrides_["quality"] = renderer_.settings().get("quality");
  tell("this GPU draws at quality=" + overrides_["quality"] + "; --set quality=high overrules that");
}

void Viewer::load(const std::vector<std::filesystem::path>& paths) {
  level_.open(paths, [this](const std::string& what, double seconds) { showProgress(what, seconds); });
  for (const LevelFiles::File& file : level_.files()) {
    if (effect_.valid()) file.placement.setEffect(effect_);
  }
  view_.cut();
}

void Viewer::setUpLevel() {
  // The loader has already reported these.
  told_.clear();
  for (const LevelFiles::File& file : level_.files())
    std::ranges::copy(file.model.warnings(), std::inserter(told_, told_.end()));
  rooms_.reset();
  editor_.takeLevel();
  attempt([&] { readLooks(); });
  readRooms(Rooms::warnOf(level_.paths().front().string()));
  clips_.load(level_.files());
}

void Viewer::readLooks() {
  if (options_.loading.look == false) return;
  const std::string note = editor_.readLooks();
  if (failed_) say("Read the look");
  if (note.empty()) return;
  tell("warning: " + note);
  say(note);
}

void Viewer::tellNewWarnings() {
  for (const LevelFiles::File& file : level_.files()) {
    for (const std::string& warning : file.model.warnings()) {
      if (!told_.insert(warning).second) continue;
      tell("warning: " + warning);
      if (!failed_) say(warning);
    }
  }
}

void Viewer::open(const std::vector<std::filesystem::path>& paths, const std::string& greeting) {
  // The command line's camera is for the command line's files.
  Options wishes = level_.files().empty() ? options_ : Options();
  wishes.size = window_.size() == Size{} ? options_.size : window_.size();
  load(paths);
  say(greeting);
  editor_.forget();
  outliner_.letAllShine();
  ride_.reset();
  setUpLevel();

  // Only the files' cameras may be there to choose from.
  for (const Camera& camera : scene_.cameras()) {
    if (!camera.node().parent().valid()) camera.remove();
  }
  const Camera chosen = chooseCamera(scene_, paths.front().string(), wishes);
  navigator_.follow(chosen);
  if (!chosen.node().parent().valid()) chosen.remove();
}

void Viewer::reload() {
  load(level_.paths());
  // A renderer reads these files again only when their names change.
  Settings settings = renderer_.settings();
  settings.environment = settings.lut = std::filesystem::path();
  renderer_.setSettings(settings);
  say("Reloaded " + level_.paths().front().filename().string());
  setUpLevel();
}

void Viewer::readRooms(const LogCallback& log) {
  roomsVersion_ = editor_.version();
  rooms_.reset();
  renderer_.setFixedLights({});
  std::vector<Placement> placements;
  for (const LevelFiles::File& file : level_.files()) placements.push_back(file.placement);
  attempt([&] { rooms_.emplace(scene_, placements, log); });
}

void Viewer::applySettings() {
  settingsVersion_ = editor_.version();
  Settings settings;
  for (const LevelFiles::File& file : level_.files()) settings = file.model.settings(settings);
  for (const auto& [key, value] : overrides_) settings.set(key, value);
  if (settings != renderer_.settings()) renderer_.setSettings(settings);
}

void Viewer::followEdits() {
  if (settingsVersion_ != editor_.version()) {
    tellNewWarnings();
    attempt([&] { applySettings(); });
  }
  if (!ImGui::IsMouseDown(ImGuiMouseButton_Left) && !ride_ && roomsVersion_ != editor_.version())
    readRooms([](LogLevel, std::string_view) {});
  outliner_.applyTo(scene_, editor_);
  const std::string title = (editor_.unsaved() ? "* " : "") + level_.paths().front().filename().string() + " - Sconce";
  if (std::exchange(title_, title) != title) glfwSetWindowTitle(window_.handle(), title.c_str());
}

void Viewer::showProgress(const std::string& what, double seconds) {
  glfwPollEvents();
  const Size size = window_.size();
  if (size == Size{}) return;
  view_.resize(size);
  view_.draw(progressOverlay(what, seconds, size, window_.contentScale()));
  presenter_.present(view_, size);
}

void Viewer::attempt(const std::function<void()>& action) {
  try {
    action();
  } catch (const Error& error) {
    if (error.code() == ErrorCode::kDeviceFault) throw;
    tell(std::string("error: ") + error.what());
    say(error.what(), true);
  }
}

void Viewer::say(const std::string& text, bool failure) {
  status_ = printable(text);
  failed_ = failure;
  statusSeconds_ = 4;
}

void Viewer::draw() {
  const Size size = window_.size();
  const float scale = window_.contentScale();
  if (panelShown_) {
    showPanels();
    if (!ride_ && !aiming_ && size != Size{}) attempt([&] { gizmo_.update(scene_, screen(), editor_); });
  }
  if (helpShown_) showHelp();
  showQuestion();
  if (!ImGui::IsAnyItemActive() && !gizmo_.holdsMouse() && !ride_) editor_.endGesture();
  followEdits();
  if (panelShown_ && !ride_) {
    if (marksShown_) markObjects(scene_, screen(), scale, view_.debug());
    if (roomsShown_ && rooms_) markRoomsAndSolids(rooms_->level().desc(), scale, view_.debug());
    markSelection(editor_, scale, view_.debug());
  }
  showStatus();
  const Overlay& overlay = gui_.endFrame();
  if (size == Size{}) return;
  view_.resize(size);
  if (rooms_) rooms_->supplyFixedLights(renderer_, navigator_.camera());
  view_.draw(navigator_.camera(), overlay);
  if (presenter_.present(view_, size) == PresentStatus::kSkipped)
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
}

void Viewer::run() {
  constexpr float kLongestStep = 0.25F;
  double before = glfwGetTime();
  while (!quitting_) {
    const Events events = window_.poll();
    if (window_.takeCloseRequest()) leaveFor([this] { quitting_ = true; });
    const double now = glfwGetTime();
    const auto elapsed = static_cast<float>(now - std::exchange(before, now));
    if (window_.size() == Size{}) continue;
    const float seconds = std::min(elapsed, kLongestStep);
    statistics_.addFrame(1000 * elapsed);
    statusSeconds_ -= seconds;
    scene_.advance(seconds);
    clips_.noteTimes();

    gui_.beginFrame(events);
    if (level_.savedAgain()) attempt([&] { reload(); });
    if (editor_.looksChangedOnDisk() && !editor_.unsaved()) attempt([&] { readLooks(); });
    handle(events);
    attempt([&] { steer(seconds); });
    draw();
  }
}

void view(const Options& options) {
  std::atomic<int> messages = 0;
  Viewer(options, [&](LogLevel level, std::string_view line) {
    if (options.validate && level == LogLevel::kError) ++messages;
    tell((level == LogLevel::kWarning ? "warning: " : "error: ") + std::string(line));
  }).run();
  if (messages > 0) throw Error(ErrorCode::kDeviceFault, "validation failed; messages: " + std::to_string(messages));
}

}  // namespace sconce::cli

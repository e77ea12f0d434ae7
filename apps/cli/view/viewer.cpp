#include "viewer.hpp"

#include <atomic>
#include <thread>
#include <utility>

#include "camera.hpp"
#include "commands.hpp"
#include "picking.hpp"
#include "text.hpp"

namespace sconce::cli {

Viewer::Viewer(const Options& options, const LogCallback& log)
    : options_(options),
      window_(options.size),
      renderer_(scene_, {.settings = options.settings,
                         .device = options.device,
                         .validate = options.validate,
                         .log = log,
                         .instanceExtensions = Window::instanceExtensions()}) {
  if (options.effect) effect_ = scene_.loadEffect(*options.effect);
  open(options.scenes, "F1 shows the keys");
  clips_.start(options);
  showProgress("Preparing shaders", 0);
}

void Viewer::load(const std::vector<std::filesystem::path>& paths) {
  level_.open(paths, [this](const std::string& what, double seconds) { showProgress(what, seconds); });
  for (const LevelFiles::File& file : level_.files()) {
    if (effect_.valid()) file.placement.setEffect(effect_);
  }
  view_.cut();
}

void Viewer::dress() {
  readRooms();
  editor_.takeLevel();
  attempt([&] { readLights(); });
  clips_.load(level_.files());
}

void Viewer::readLights() {
  const std::vector<std::string> setAside = editor_.restore(lightFile_.read());
  if (setAside.empty()) return;
  const std::string note =
      lightFile_.path().string() +
      ": not shown, as the level has its own version or has dropped them: " + numberedList(setAside);
  tell("warning: " + note);
  if (!failed_) say(note);
}

void Viewer::open(const std::vector<std::filesystem::path>& paths, const std::string& greeting) {
  // The command line's camera is for the command line's files.
  Options wishes = level_.files().empty() ? options_ : Options();
  wishes.size = window_.size() == Size{} ? options_.size : window_.size();
  load(paths);
  say(greeting);
  editor_.forget();
  lightFile_ = LightFile(paths);
  dress();
  glfwSetWindowTitle(window_.handle(), (paths.front().filename().string() + " - Sconce").c_str());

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
  say("Reloaded " + level_.paths().front().filename().string());
  dress();
}

void Viewer::readRooms() {
  rooms_.reset();
  renderer_.setFixedLights({});
  std::vector<Placement> placements;
  for (const LevelFiles::File& file : level_.files()) placements.push_back(file.placement);
  attempt([&] { rooms_.emplace(scene_, placements, level_.paths().front().string()); });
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
    showSidePanel();
    if (marksShown_) markLights(scene_, navigator_.camera(), scale, view_.debug());
    markSelection(editor_, scale, view_.debug());
  }
  if (helpShown_) showHelp();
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
  while (!window_.closing()) {
    const Events events = window_.poll();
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
    handle(events);
    navigator_.update(steering(events, seconds));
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

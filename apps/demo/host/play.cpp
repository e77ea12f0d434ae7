#include <utility>

#include "host/pilot.hpp"
#include "host/run.hpp"
#include "host/window.hpp"
#include "platform/program/refresh_rate.hpp"
#include "show/hud.hpp"
#include "show/world.hpp"

namespace demo {
namespace {

constexpr float kRadiansPerPixel = 0.0022F, kKeyRadiansPerSecond = 2.2F;
/// A slower frame slows the game down, where catching up would make the next one slower still.
constexpr double kLongestFrameSeconds = 0.2;
/// Of a sixtieth of a second. Fights cost more.
constexpr float kGpuMsInTheFirstRoom = 11;

/// Turns and a tap of the trigger add up until a tick takes them.
void gather(Input& input, const Window& window, float seconds) {
  const auto axis = [&](int plus, int minus) {
    return (window.held(plus) ? 1.0F : 0.0F) - (window.held(minus) ? 1.0F : 0.0F);
  };
  const float keyTurn = kKeyRadiansPerSecond * seconds;
  input.forward = axis(GLFW_KEY_W, GLFW_KEY_S);
  input.right = axis(GLFW_KEY_D, GLFW_KEY_A);
  input.yaw += axis(GLFW_KEY_LEFT, GLFW_KEY_RIGHT) * keyTurn - window.pointerMotion().x * kRadiansPerPixel;
  input.pitch += axis(GLFW_KEY_UP, GLFW_KEY_DOWN) * keyTurn - window.pointerMotion().y * kRadiansPerPixel;
  input.fire = window.buttonHeld() || window.held(GLFW_KEY_SPACE) || input.fire;
}

void showNextDebugView(Renderer& renderer) {
  Settings settings = renderer.settings();
  const auto views = std::ranges::find(settingsTable(), "debug", &SettingInfo::key)->words;
  const std::size_t now = std::ranges::find(views, settings.get("debug")) - views.begin();
  settings.set("debug", views[(now + 1) % views.size()]);
  renderer.setSettings(settings);
}

std::string noteFor(const Game& game, const Settings& settings) {
  if (settings.debug != DebugView::kOff) return "debug=" + settings.get("debug");
  if (game.roomsToClear == 0) return "There is nobody to fight here. Esc lists the keys.";
  return game.progressTick == 0 ? "Follow the green beams. Esc lists the keys." : "";
}

}  // namespace

Result runInWindow(const Options& options) {
  // A level that cannot be played is reported before any window opens.
  World world(options.world);
  Pilot pilot(options, world.plan());
  Window window(options.size);
  RendererOptions wanted = options.rendererFor(world);
  wanted.instanceExtensions = Window::instanceExtensions();
  const HostWindow target{[&](VkInstance instance) { return window.makeSurface(instance); }};
  wanted.window = &target;
  Renderer renderer(world.scene(), wanted);
  Presenter presenter(renderer, window.makeSurface(vulkanInstance(renderer)));
  presenter.setRefreshRate(platform::refreshRate());
  world.rehearse();
  if (!options.qualityGiven) renderer.chooseQuality(world.camera(), options.size, kGpuMsInTheFirstRoom);
  View view(renderer, options.size);
  view.draw(world.camera());
  world.restart();
  view.cut();
  Overlay hud;

  Input input;
  bool paused = false;
  double clock = glfwGetTime(), owedSeconds = 0;
  while (window.poll() && !pilot.isDone(world.game())) {
    const bool halted = paused || world.game().outcome != Outcome::kPlaying;
    if (halted && window.pressed(GLFW_KEY_Q)) break;
    if (halted && window.pressed(GLFW_KEY_R)) {
      world.restart();
      view.cut();
      paused = false;
    }
    if (window.pressed(GLFW_KEY_ESCAPE)) paused = !paused;
    if (window.lostFocus() && !options.autoplay) paused = true;
    if (window.pressed(GLFW_KEY_F1)) showNextDebugView(renderer);
    window.capturePointer(!paused && !options.autoplay);

    const double before = std::exchange(clock, glfwGetTime());
    const double seconds = paused ? 0 : std::min(clock - before, kLongestFrameSeconds);
    if (!paused && !options.autoplay) gather(input, window, static_cast<float>(seconds));
    const int firstTick = world.game().tick;
    for (owedSeconds += seconds; owedSeconds >= kTickSeconds && !pilot.isDone(world.game());
         owedSeconds -= kTickSeconds) {
      world.step(pilot.inputFor(world.game(), input));
      input.yaw = input.pitch = 0;
    }
    if (world.game().tick != firstTick) input.fire = false;
    const float lag = std::max(1 - static_cast<float>(owedSeconds / kTickSeconds), 0.0F);
    world.show(seconds, lag, world.game().outcome == Outcome::kLost ? Input{} : input);

    const Size size = window.size();
    if (size.width == 0 || size.height == 0) {  // Minimised.
      glfwWaitEvents();
      continue;
    }
    if (!options.noHud) drawHud(hud, size, world.game(), paused, noteFor(world.game(), renderer.settings()));
    world.supplyLights(renderer);
    view.resize(size);
    view.draw(world.camera(), hud);
    presenter.present(view, size);
  }
  return Result(world.game());
}

}  // namespace demo

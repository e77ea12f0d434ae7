#include "options.hpp"

#include <CLI/CLI.hpp>
#include <numbers>

#include <sconce/effect.hpp>
#include <sconce/error.hpp>

#include "commands.hpp"
#include "platform/paths.hpp"
#include "text.hpp"

namespace sconce::cli {
namespace {

constexpr int kBenchFrames = 600;

/// Splits at any of the separators. Nothing, unless that gives just so many numbers.
template <class Number, std::size_t kCount>
std::optional<std::array<Number, kCount>> toNumbers(std::string_view text, std::string_view separators) {
  std::array<Number, kCount> numbers{};
  for (std::size_t i = 0; i < kCount; ++i) {
    const std::size_t end = i + 1 < kCount ? text.find_first_of(separators) : text.size();
    const auto number = end == std::string_view::npos ? std::nullopt : toNumber<Number>(text.substr(0, end));
    if (!number) return std::nullopt;
    numbers[i] = *number;
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return numbers;
}

/// An option's value, which knows its option so that it can complain.
struct Value {
  std::string option, text;

  [[noreturn]] void reject(const std::string& expected) const {
    throw UsageError(option + " takes " + expected + ", not '" + text + "'");
  }

  template <class Number>
  [[nodiscard]] Number number(Number least, Number most, const std::string& expected) const {
    const std::optional<Number> value = toNumber<Number>(text);
    if (!value || *value < least || *value > most) reject(expected);
    return *value;
  }

  [[nodiscard]] Vec3 point() const {
    const auto numbers = toNumbers<float, 3>(text, ",");
    if (!numbers) reject("three numbers, as in 0,1.7,-5");
    return std::bit_cast<Vec3>(*numbers);
  }

  [[nodiscard]] Size size() const {
    const auto numbers = toNumbers<int, 2>(text, "xX");
    if (!numbers || std::ranges::min(*numbers) < 1) reject("a width and a height above 0, as in 1280x720");
    return std::bit_cast<Size>(*numbers);
  }

  [[nodiscard]] Axis axis() const {
    constexpr std::array<std::string_view, 6> kNames{"+x", "-x", "+y", "-y", "+z", "-z"};
    const std::string name = lowerCase(text.size() == 1 ? "+" + text : text);
    if (std::ranges::count(kNames, name) == 0) reject("+x, -x, +y, -y, +z or -z");
    return static_cast<Axis>(std::ranges::find(kNames, name) - kNames.begin());
  }

  [[nodiscard]] std::pair<std::string, std::string> setting() const {
    const std::size_t equals = text.find('=');
    if (equals == std::string::npos) reject("KEY=VALUE");
    const std::string key(trimmed(text.substr(0, equals))), value(trimmed(text.substr(equals + 1)));
    try {
      Settings().set(key, value);
    } catch (const Error& error) {
      throw UsageError(error.what());
    }
    return {key, value};
  }
};

/// An option with one value. It may be repeated, and `take` sees each in order.
CLI::Option* addOption(CLI::App& command, const std::string& names, const std::string& valueName,
                       const std::string& help, const std::function<void(const Value&)>& take) {
  const auto takeAll = [=](const CLI::results_t& texts) {
    for (const std::string& text : texts) take({names.substr(0, names.find(',')), text});
    return true;
  };
  return command.add_option(names, takeAll, help)->type_name(valueName)->take_all();
}

void addCameraOptions(CLI::App& command, Options& options) {
  auto* camera = addOption(command, "--camera", "NAME|INDEX", "Default: the first, else a view of the whole scene",
                           [&](const Value& value) { options.camera = value.text; });
  auto* eye = addOption(command, "--eye", "X,Y,Z", "Look from here, in metres",
                        [&](const Value& value) { options.eye = value.point(); });
  auto* target = addOption(command, "--target", "X,Y,Z", "Look at this point",
                           [&](const Value& value) { options.target = value.point(); });
  addOption(command, "--fov", "DEGREES", "Vertical field of view; 60 with --eye", [&](const Value& value) {
    options.verticalFov = value.number(0.01F, 179.0F, "degrees from 0.01 to 179") * std::numbers::pi_v<float> / 180;
  });
  command.add_flag("--frame-all", options.frameAll, "Show the whole scene, even if it has cameras")
      ->excludes(camera, eye);
  eye->needs(target)->excludes(camera);
  target->needs(eye);
}

void addTimeOptions(CLI::App& command, Options& options, int defaultFrames) {
  addOption(command, "--clip", "NAME|INDEX", "The clip to play, or all; default: the first",
            [&](const Value& value) { options.clip = value.text; });
  addOption(command, "--additive", "NAME[:WEIGHT]",
            "A clip layered on top; repeatable. After it may come ,reference=CLIP[@SECONDS] or ,reference=bind and "
            ",mask=JOINT and ,hold[=SECONDS]",
            [&](const Value& value) { options.additives.push_back(value.text); });
  addOption(command, "--time", "SECONDS", "The clip's time in the first frame; default 0",
            [&](const Value& value) { options.time = value.number(0.0, 1e9, "seconds from 0 to 1e9"); });
  addOption(command, "--frames", "N", "How many frames to draw; default " + std::to_string(defaultFrames),
            [&](const Value& value) { options.frames = value.number(1, 10'000'000, "a count from 1 to 10000000"); });
  addOption(command, "--fps", "F", "Frames a second of the clip's time; default 60",
            [&](const Value& value) { options.fps = value.number(1e-3, 1e9, "a rate from 0.001 to 1e9"); });
  command.preparse_callback([&options, defaultFrames](std::size_t) { options.frames = defaultFrames; });
}

std::string settingsHelp() {
  std::string help = "Settings, for --set:";
  for (const SettingInfo& setting : settingsTable()) {
    std::vector<std::string> values(setting.words.begin(), setting.words.end());
    if (setting.value == SettingInfo::Value::kNumber) values.emplace_back("NUMBER");
    if (setting.value == SettingInfo::Value::kInteger) values.emplace_back("INTEGER");
    if (setting.value == SettingInfo::Value::kFile) values.emplace_back("FILE");
    if (setting.value == SettingInfo::Value::kColor) values.emplace_back("R,G,B");
    std::string line = "\n  " + std::string(setting.key);
    for (const std::string& value : values) line += (&value == values.data() ? "=" : "|") + value;
    const std::string initial = Settings().get(setting.key);
    help += line + "\n      " + std::string(setting.help) + (initial.empty() ? "" : " [" + initial + "]");
  }
  return help;
}

void addDrawingOptions(CLI::App& command, Options& options, int defaultFrames) {
  addOption(command, "--size", "WxH", "In pixels; default 1920x1080",
            [&](const Value& value) { options.size = value.size(); });
  addCameraOptions(command, options);
  addTimeOptions(command, options, defaultFrames);
  addOption(command, "--effect", "FILE", "An effect shader for every model, as GLSL or compiled",
            [&](const Value& value) { options.effect = platform::toPath(value.text); });
  addOption(command, "--set", "KEY=VALUE", "A setting from the list below; repeatable",
            [&](const Value& value) { options.settings.push_back(value.setting()); });
  addOption(command, "--device", "NAME|INDEX", "The Vulkan device; default: the most capable",
            [&](const Value& value) { options.device = value.text; });
  command.add_flag("--validate", options.validate, "Run the Vulkan validation layer, and fail on any message");
  command.footer(settingsHelp);
}

void addFixUpOptions(CLI::App& command, FixUp& fixUp) {
  addOption(command, "--up", "AXIS", "Where each model's top points in its file; default +y",
            [&](const Value& value) { fixUp.up = value.axis(); });
  addOption(command, "--forward", "AXIS", "Where its front points; it is turned to +z",
            [&](const Value& value) { fixUp.forward = value.axis(); });
  auto* scale = addOption(command, "--scale", "FACTOR", "Scale it; 0.01 for centimetres", [&](const Value& value) {
    fixUp.scale = value.number(1e-9F, 1e9F, "a factor from 1e-9 to 1e9");
  });
  addOption(command, "--height", "METRES", "Scale it to this height", [&](const Value& value) {
    fixUp.height = value.number(1e-9F, 1e9F, "metres from 1e-9 to 1e9");
  })->excludes(scale);
  command.add_flag("--ground", fixUp.ground, "Put its lowest point at y = 0");
  command.add_flag("--center", fixUp.center, "Put its middle at x = z = 0");
}

CLI::App& addCommand(CLI::App& program, Options& options, void (*run)(const Options&), const std::string& name,
                     const std::string& help) {
  CLI::App& command = *program.add_subcommand(name, help);
  addOption(command, "SCENE", "FILE", "One or more .gltf or .glb files, all placed at the origin",
            [&](const Value& value) { options.scenes.push_back(platform::toPath(value.text)); })
      ->required()
      ->expected(-1)
      ->allow_extra_args();
  addFixUpOptions(command, options.loading.fixUp);
  addOption(command, "--hide", "PATTERN", "Hide the nodes and meshes whose names match, as in 'UCX_*'; repeatable",
            [&](const Value& value) { options.loading.hide.push_back(value.text); });
  command.add_flag_callback(
      "--no-look", [&] { options.loading.look = false; }, "Leave out the look beside each file, NAME.sconce.json");
  command.callback([&options, run] { options.command = run; });
  return command;
}

void addEffectCompiler(CLI::App& program, Options& options) {
  CLI::App& command = *program.add_subcommand("compile-effect", "Compile an effect shader ahead of time; needs no GPU");
  addOption(command, "EFFECT", "FILE", "The effect's GLSL", [&](const Value& value) {
    options.effect = platform::toPath(value.text);
  })->required();
  addOption(command, "-o,--output", "OUT", "The compiled effect", [&](const Value& value) {
    options.output = value.text;
  })->required();
  command.callback([&options] {
    options.command = [](const Options& given) { compileEffect(given.effect.value(), platform::toPath(given.output)); };
  });
}

void addCommands(CLI::App& program, Options& options) {
  CLI::App& rendering = addCommand(program, options, render, "render", "Draw a scene to a file");
  addOption(rendering, "-o,--output", "OUT",
            ".png: the finished picture; .exr, .pfm: radiance in nits. With %04d, every frame is saved",
            [&](const Value& value) { options.output = value.text; })
      ->required();
  addOption(rendering, "--shadow-atlas", "FILE", "Also save the last frame's shadow atlas, as .png",
            [&](const Value& value) { options.shadowAtlas = platform::toPath(value.text); });
  addDrawingOptions(rendering, options, 1);

  CLI::App& timing = addCommand(program, options, bench, "bench", "Time a scene's frames, off screen");
  timing.add_flag("--json", options.json, "Print JSON");
  addDrawingOptions(timing, options, kBenchFrames);

  CLI::App& viewing = addCommand(program, options, view, "view", "Show a scene in a window, and tune its look");
  addDrawingOptions(viewing, options, 1);
  for (const char* offScreenOnly : {"--frames", "--fps"}) viewing.remove_option(viewing.get_option(offScreenOnly));

  addCommand(program, options, info, "info", "List what a scene holds, and what may spoil it; needs no GPU")
      .add_flag("--json", options.json, "Print JSON");
  addEffectCompiler(program, options);
}

}  // namespace

LoadOptions Options::loadOptionsFor(const std::filesystem::path& file) const {
  LoadOptions own = loading;
  own.progress = tellProgress(file.string());
  return own;
}

Settings Options::settingsOver(Settings looks) const {
  for (const auto& [key, value] : settings) looks.set(key, value);
  return looks;
}

std::optional<Options> parseOptions(int argumentCount, const char* const* arguments) {
  Options options;
  CLI::App program("Sconce draws glTF levels in which every light casts a shadow.", "sconce");
  program.allow_windows_style_options(false);  // On Windows too a path may start with "/".
  program.set_version_flag("--version", "sconce " SCONCE_VERSION);
  program.require_subcommand(0, 1);
  addCommands(program, options);
  program.footer("'sconce COMMAND --help' lists a command's options.");

  // CLI11 takes them last first. A script with CRLF line ends leaves a carriage return on some.
  std::vector<std::string> words;
  for (int i = argumentCount - 1; i > 0; --i) {
    if (words.emplace_back(arguments[i]).ends_with('\r')) words.back().pop_back();
  }
  try {
    program.parse(words);
  } catch (const CLI::Success& request) {
    program.exit(request);
    return std::nullopt;
  } catch (const CLI::ParseError& error) {
    throw UsageError(error.what());
  }
  if (!options.command) throw UsageError("a command is needed: render, bench, view, info or compile-effect");
  if (options.eye && options.eye == options.target) throw UsageError("--eye and --target must differ");
  const auto lineOf = [](Axis axis) { return static_cast<int>(axis) / 2; };
  const FixUp& fixUp = options.loading.fixUp;
  if (fixUp.forward && lineOf(*fixUp.forward) == lineOf(fixUp.up.value_or(Axis::kPlusY)))
    throw UsageError("--forward must be at right angles to --up, which is +y unless given");
  return options;
}

}  // namespace sconce::cli

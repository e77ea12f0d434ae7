#include <sstream>
#include <variant>

#include "camera.hpp"
#include "commands.hpp"
#include "drawing.hpp"
#include "output_name.hpp"
#include "stage.hpp"
#include "text.hpp"

namespace sconce::cli {
namespace {

using Frame = std::variant<Image, HdrImage>;

Frame readFrame(View& view, const OutputName& output) {
  return output.holdsRadiance() ? Frame(view.radiance()) : Frame(view.picture());
}

void save(const Frame& frame, const std::filesystem::path& path) {
  std::visit([&](const auto& image) { saveImage(image, path); }, frame);
}

/// The luminance explains a picture that comes out all white or all black.
std::string describeLastFrame(Drawing& drawing) {
  const Statistics& last = drawing.view().statistics();
  std::ostringstream text;
  text.precision(3);
  text << "lights visible " << last.lightsVisible << ", metered " << last.meteredLuminance << " nits, EV100 "
       << last.exposureEv100 << ", on " << drawing.renderer().deviceName();
  return text.str();
}

}  // namespace

void render(const Options& options) {
  const OutputName output(options.output);
  if (options.shadowAtlas) {
    if (lowerCase(options.shadowAtlas->extension().string()) != ".png") throw UsageError("--shadow-atlas must be .png");
    requireWritable(*options.shadowAtlas);
  }
  requireWritable(output.forFrame(0));

  Stage stage(options);
  stage.play();
  const Camera camera = chooseCamera(stage.scene(), stage.label(), options);
  Drawing drawing(stage.scene(), stage.settings(), options);
  const int last = options.frames - 1;
  // A lone picture has no frames before it for TAA to take its samples from.
  constexpr int kStillSamples = 8;
  const bool still = last == 0 && drawing.view().settings().antiAliasing == AntiAliasing::kTaa;
  for (int frame = 0; frame <= last; ++frame) {
    stage.showFrame(frame);
    stage.rooms().supplyFixedLights(drawing.renderer(), camera);
    for (int i = 0; i < (still ? kStillSamples : 1); ++i) drawing.view().draw(camera);
    if (!output.numbered() || frame == last) continue;
    const Frame image = readFrame(drawing.view(), output);
    drawing.check();
    save(image, output.forFrame(frame));
  }

  // The output is written last, so that no failure can follow its replacement.
  const Frame image = readFrame(drawing.view(), output);
  const Image atlas = options.shadowAtlas ? drawing.renderer().shadowAtlas() : Image();
  const std::string description = describeLastFrame(drawing);
  drawing.finish();
  if (options.shadowAtlas) saveImage(atlas, *options.shadowAtlas);
  save(image, output.forFrame(last));
  tell("wrote " + output.forFrame(last).string() + " (" + description + ")");
}

}  // namespace sconce::cli

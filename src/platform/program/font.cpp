#include "platform/program/font.hpp"

#if defined(_WIN32)
#include <windows.h>

#include <array>

#include "platform/files.hpp"
#include "platform/paths.hpp"
#else
#include <fontconfig/fontconfig.h>

#include <memory>
#endif

namespace sconce::platform {

#if defined(_WIN32)

std::string findFontFile() {
  std::array<wchar_t, MAX_PATH> windows{};
  GetWindowsDirectoryW(windows.data(), MAX_PATH);
  const std::filesystem::path file = std::filesystem::path(windows.data()) / L"Fonts" / L"segoeui.ttf";
  return isReadable(file) ? toUtf8(file) : "";
}

#else

std::string findFontFile() {
  // The default configuration would never be freed.
  const std::unique_ptr<FcConfig, decltype(&FcConfigDestroy)> config(FcInitLoadConfigAndFonts(), FcConfigDestroy);
  using Pattern = std::unique_ptr<FcPattern, decltype(&FcPatternDestroy)>;
  const Pattern wanted(FcNameParse(reinterpret_cast<const FcChar8*>("Inter,sans-serif:weight=80:scalable=true")),
                       FcPatternDestroy);
  FcConfigSubstitute(config.get(), wanted.get(), FcMatchPattern);
  FcDefaultSubstitute(wanted.get());
  FcResult result{};
  const Pattern found(FcFontMatch(config.get(), wanted.get(), &result), FcPatternDestroy);
  FcChar8* file = nullptr;
  return found && FcPatternGetString(found.get(), FC_FILE, 0, &file) == FcResultMatch
             ? reinterpret_cast<const char*>(file)
             : "";
}

#endif

}  // namespace sconce::platform

#include "output_name.hpp"

#include <sconce/error.hpp>

#include "options.hpp"
#include "platform/files.hpp"
#include "platform/paths.hpp"
#include "text.hpp"

namespace sconce::cli {

namespace fs = std::filesystem;

OutputName::OutputName(const std::string& text) : head_(text) {
  const std::string extension = lowerCase(platform::toPath(text).extension().string());
  holdsRadiance_ = extension == ".exr" || extension == ".pfm";
  if (!holdsRadiance_ && extension != ".png") throw UsageError(text + ": the output must be .png, .exr or .pfm");

  // Any other percent sign, such as that of "50%.png" or "my%20dog.png", is part of the name.
  for (std::size_t start = text.find('%'); start != std::string::npos; start = text.find('%', start + 1)) {
    const std::size_t end = text.find_first_not_of("0123456789", start + 1);
    const std::string width = text.substr(start + 1, end - start - 1);
    if (text[end] != 'd' || width.size() > (width.starts_with('0') ? 3U : 1U)) continue;
    if (numbered()) throw UsageError(text + ": the output may hold only one pattern for the frame's number");
    digits_ = toNumber<std::size_t>(width).value_or(0);
    head_ = text.substr(0, start);
    tail_ = text.substr(end + 1);
  }
}

fs::path OutputName::forFrame(int frame) const {
  if (!digits_) return platform::toPath(head_);
  const std::string number = std::to_string(frame);
  return platform::toPath(head_ + std::string(*digits_ - std::min(*digits_, number.size()), '0') + number + tail_);
}

void requireWritable(const fs::path& path) {
  const auto fail = [&](const std::string& cause) {
    throw Error(ErrorCode::kBadFile, path.string() + ": cannot be written: " + cause);
  };
  std::error_code ignored;
  const bool exists = fs::exists(path, ignored);
  if (exists && !fs::is_regular_file(path, ignored)) fail("it is not a regular file");
  const fs::path needed = exists ? path : path.parent_path() / ".";
  if (const std::error_code error = platform::checkWritable(needed)) fail(error.message());
}

}  // namespace sconce::cli

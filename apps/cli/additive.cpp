#include "additive.hpp"

#include "options.hpp"
#include "text.hpp"

namespace sconce::cli {
namespace {

double secondsIn(const std::string& text) {
  const double seconds = toNumber<double>(text).value_or(-1);
  if (seconds < 0) throw UsageError("--additive takes seconds of 0 or more, not '" + text + "'");
  return seconds;
}

ReferencePose referenceOf(const std::string& text, const std::function<bool(const std::string&)>& isClip) {
  if (text == "bind" && !isClip(text)) return {ReferencePose::Source::kBindPose};
  const std::size_t at = isClip(text) ? std::string::npos : text.rfind('@');
  return {.clip = text.substr(0, at), .time = at == std::string::npos ? 0 : secondsIn(text.substr(at + 1))};
}

}  // namespace

Additive parseAdditive(std::string text, const std::function<bool(const std::string&)>& isClip) {
  Additive additive;
  for (std::size_t comma = 0; !isClip(text) && (comma = text.rfind(',')) != std::string::npos; text.resize(comma)) {
    const std::string part = text.substr(comma + 1), value = part.substr(part.find('=') + 1);
    if (part.starts_with("reference=")) {
      additive.how.reference = referenceOf(value, isClip);
    } else if (part.starts_with("mask=")) {
      additive.how.mask.push_back({value});
    } else if (part.starts_with("hold=")) {
      additive.heldAt = secondsIn(value);
    } else if (part == "hold") {
      additive.holdsEnd = true;
    } else if (isClip(text.substr(0, std::min(comma, text.rfind(':'))))) {
      throw UsageError("--additive takes reference=, mask= and hold after its clip, not '" + part + "'");
    } else {
      break;
    }
  }
  additive.clip = text;
  if (const std::size_t colon = text.rfind(':'); colon != std::string::npos && !isClip(text)) {
    const std::optional<float> weight = toNumber<float>(text.substr(colon + 1));
    if (weight || isClip(text.substr(0, colon))) additive.clip.resize(colon);
    if (additive.clip != text && weight.value_or(-1) < 0)
      throw UsageError("the weight in '" + text + "' must be 0 or more");
    additive.how.weight = weight.value_or(1);
  }
  return additive;
}

}  // namespace sconce::cli

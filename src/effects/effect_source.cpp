#include "effects/effect_source.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <set>
#include <utility>

#include <sconce/error.hpp>

#include "assets/text.hpp"
#include "effects/glsl_tokens.hpp"

namespace sconce {
namespace {

constexpr std::array<std::string_view, 5> kTypesByComponents{"sampler2D", "float", "vec2", "vec3", "vec4"};

/// Without a byte-order mark, and with every line ended by a line feed.
std::string normalised(std::string_view text) {
  text = withoutByteOrderMark(text);
  std::string result;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (!text.substr(i).starts_with("\r\n")) result += text[i] == '\r' ? '\n' : text[i];
  }
  return result + '\n';
}

class EffectParser {
 public:
  EffectParser(std::string_view text, const std::string& name)
      : name_(name), text_(normalised(text)), tokens_(tokeniseGlsl(text_)), spelling_(tokens_.size()) {}

  EffectSource parse() {
    for (std::size_t i = 0; i < tokens_.size(); ++i) spelling_[i] = tokens_[i].text;
    while (at_ < tokens_.size()) {
      if (peek() == "#") {
        readDirective();
      } else if (peek() == "uniform") {
        readUniform();
      } else {
        readToken();
      }
    }
    source_.movesVertices = globals_.contains("moveVertex");
    source_.changesSurface = globals_.contains("changeSurface");
    source_.drawsForward = globals_.contains("drawForward");
    if (!source_.movesVertices && !source_.changesSurface && !source_.drawsForward) {
      fail("an effect needs one of the functions moveVertex, changeSurface and drawForward");
    }
    if (source_.movesVertices && source_.reach == 0) {
      fail("moveVertex needs a line such as '#pragma reach 0.5', which says how many metres a vertex may move");
    }
    source_.glsl = respelt() + parameterLoader();
    return std::move(source_);
  }

 private:
  [[noreturn]] void fail(const std::string& cause) const {
    const int line = tokens_.empty() ? 1 : tokens_[std::min(at_, tokens_.size() - 1)].line;
    throw Error(ErrorCode::kBadFile, name_ + ":" + std::to_string(line) + ": " + cause);
  }

  [[nodiscard]] std::string_view peek(std::size_t ahead = 0) const {
    return at_ + ahead < tokens_.size() ? tokens_[at_ + ahead].text : "";
  }
  [[nodiscard]] bool isName(std::size_t index) const {
    return index < tokens_.size() && tokens_[index].kind == GlslToken::Kind::kName;
  }

  /// Takes the token out of the text if it is that one.
  bool drop(std::string_view text) {
    if (at_ == tokens_.size() || peek() != text) return false;
    spelling_[at_++].clear();
    return true;
  }
  void expect(std::string_view text) {
    if (!drop(text)) fail("expected '" + std::string(text) + "' before " + inQuotes(peek()));
  }

  float readNumber() {
    const float sign = drop("-") ? -1 : 1;
    std::string_view digits = peek();
    if (digits.ends_with('f') || digits.ends_with('F')) digits.remove_suffix(1);
    float value = 0;
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value);
    if (error != std::errc() || end != digits.data() + digits.size() || !std::isfinite(value))
      fail("expected a number, not " + inQuotes(peek()));
    drop(peek());
    return sign * value;
  }

  void readDirective() {
    const int line = tokens_[at_].line;
    if (peek(1) == "include" || peek(1) == "version" || peek(1) == "line")
      fail("an effect has no #" + std::string(peek(1)));
    if (peek(1) == "define") globals_.insert(peek(2));
    if (peek(1) != "pragma") {
      ++at_;
      return;
    }
    drop("#");
    drop("pragma");
    if (drop("hull")) {
      source_.hasHull = true;
    } else if (drop("reach")) {
      source_.reach = readNumber();
      if (!(source_.reach > 0 && source_.reach <= 1e6F))
        fail("the reach must be above 0, and at most a million metres");
    } else {
      fail("the pragmas are 'reach' and 'hull', not " + inQuotes(peek()));
    }
    if (at_ < tokens_.size() && tokens_[at_].line == line) fail("the pragma is followed by " + inQuotes(peek()));
  }

  void readUniform() {
    drop("uniform");
    const auto type = std::find(kTypesByComponents.begin(), kTypesByComponents.end(), peek());
    if (type == kTypesByComponents.end() || !isName(at_ + 1)) {
      fail("a uniform is a float, vec2, vec3, vec4 or sampler2D, and has a name");
    }
    EffectParameter parameter{std::string(peek(1)), static_cast<int>(type - kTypesByComponents.begin())};
    globals_.insert(peek(1));
    at_ += 2;
    if (parameter.components > 0 && drop("=")) {
      const bool constructed = drop(*type);
      if (constructed) expect("(");
      parameter.initial = glm::vec4(readNumber());
      for (int i = 1; constructed && i < parameter.components && (i > 1 || peek() == ","); ++i) {
        expect(",");
        parameter.initial[i] = readNumber();
      }
      if (constructed) expect(")");
    }
    if (peek() != ";") fail("expected ';' after the uniform, not " + inQuotes(peek()));
    source_.parameters.push_back(std::move(parameter));
  }

  void readToken() {
    const std::string_view text = peek(), before = at_ > 0 ? tokens_[at_ - 1].text : "";
    if (text == "discard") fail("set surface.discarded in place of 'discard', so that shadows have the hole too");
    source_.discards = source_.discards || text == "discarded" || (before == "." && text == "alpha");
    source_.usesTime = source_.usesTime || text == "time";
    source_.samplesData = source_.samplesData || text == "texture" || text == "textureLod";
    source_.samplesColor = source_.samplesColor || text == "colorTexture" || text == "colorTextureLod";
    source_.differentiates = source_.differentiates || text == "texture" || text == "colorTexture" ||
                             text.starts_with("dFd") || text.starts_with("fwidth");
    if (!tokens_[at_].inDirective) {
      if (text == "{" && at_ > 1 && tokens_[at_ - 2].text == "struct") inStruct_ = true;
      if (text == "}") inStruct_ = false;
      depth_ += static_cast<int>(text == "{" || text == "(" || text == "[") -
                static_cast<int>(text == "}" || text == ")" || text == "]");
      // A name that is being declared comes after a type or a comma, and before a mark.
      const bool afterType =
          at_ > 0 && !tokens_[at_ - 1].inDirective && (isName(at_ - 1) || before == "," || before == "]");
      const bool declared = isName(at_) && afterType && !isName(at_ + 1) && (peek(1) != "[" || before != "const");
      if (declared && depth_ == 0) globals_.insert(text);
      if (declared && inStruct_) members_.insert(at_);
    }
    ++at_;
  }

  [[nodiscard]] std::string respelt() const {
    std::string glsl;
    const char* copied = text_.data();
    for (std::size_t i = 0; i < tokens_.size(); ++i) {
      const std::string_view text = tokens_[i].text;
      glsl.append(std::exchange(copied, text.data() + text.size()), text.data());
      const bool member = members_.contains(i) || (i > 0 && tokens_[i - 1].text == ".");
      if (!member && !spelling_[i].empty() && globals_.contains(text)) glsl += kEffectPrefix;
      glsl += spelling_[i] == kTypesByComponents[0] ? "EffectTexture" : spelling_[i];
    }
    return glsl + '\n';
  }

  [[nodiscard]] std::string parameterLoader() const {
    std::string glsl = "void loadEffectParameters(uint first) {\n";
    for (std::size_t i = 0; i < source_.parameters.size(); ++i) {
      const EffectParameter& parameter = source_.parameters[i];
      const std::string value = "effectValue(first + " + std::to_string(i) + ")";
      glsl += std::string(kEffectPrefix) + parameter.name + " = " +
              (parameter.components == 0
                   ? "EffectTexture(" + value
                   : std::string(kTypesByComponents[parameter.components]) + "(uintBitsToFloat(" + value + ")") +
              ");\n";
    }
    return glsl + "}\n";
  }

  const std::string& name_;
  std::string text_;
  std::vector<GlslToken> tokens_;
  std::vector<std::string> spelling_;  // Of each token in the result.
  std::size_t at_ = 0;
  int depth_ = 0;
  bool inStruct_ = false;
  std::set<std::string_view> globals_;
  std::set<std::size_t> members_;  // Tokens that declare one.
  EffectSource source_;
};

}  // namespace

EffectSource parseEffect(std::string_view text, const std::string& name) { return EffectParser(text, name).parse(); }

}  // namespace sconce

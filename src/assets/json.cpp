#include "assets/json.hpp"

#include <simdjson.h>

#include <bit>
#include <cmath>
#include <limits>
#include <map>

#include <sconce/error.hpp>

#include "assets/json_text.hpp"
#include "assets/limits.hpp"
#include "assets/text.hpp"

namespace sconce {

namespace dom = simdjson::dom;

struct Json::Access {
  static dom::element element(const Json& json) { return std::bit_cast<dom::element>(json.element_); }

  static Json wrap(const JsonDocument* document, dom::element value) {
    Json json;
    json.document_ = document;
    json.element_ = std::bit_cast<decltype(json.element_)>(value);
    return json;
  }

  template <class T>
  static T as(const Json& json, const char* complaint) {
    T value{};
    if (element(json).get(value) != simdjson::SUCCESS) json.fail(complaint);
    return value;
  }

  /// Builds the path from its end, while returning from the target.
  static bool findPath(dom::element from, const Json& target, std::string& path) {
    if (wrap(nullptr, from).element_ == target.element_) return true;
    if (dom::array array; from.get(array) == simdjson::SUCCESS) {
      std::size_t index = 0;
      for (const dom::element item : array) {
        if (findPath(item, target, path)) return !path.insert(0, "[" + std::to_string(index) + "]").empty();
        ++index;
      }
    } else if (dom::object object; from.get(object) == simdjson::SUCCESS) {
      for (const auto& [key, value] : object) {
        if (findPath(value, target, path)) return !path.insert(0, "." + printable(key.substr(0, 64))).empty();
      }
    }
    return false;
  }
};

Json Json::operator[](std::string_view key) const {
  if (!*this) return {};
  const auto object = Access::as<dom::object>(*this, "must be an object");
  if (object.size() > limits::kObjectMembers) {
    fail("the object is over the limit of " + std::to_string(limits::kObjectMembers) + " members");
  }
  Json last;
  for (auto member = object.begin(), end = object.end(); member != end; ++member) {
    if (member.key_equals(key)) last = member.value().is_null() ? Json() : Access::wrap(document_, member.value());
  }
  return last;
}

Json Json::need(std::string_view key) const {
  const Json value = (*this)[key];
  if (!value) fail(inQuotes(key) + " is missing");
  return value;
}

bool Json::isObject() const { return *this && Access::element(*this).is_object(); }
bool Json::isString() const { return *this && Access::element(*this).is_string(); }
bool Json::isArray() const { return *this && Access::element(*this).is_array(); }

std::vector<Json> Json::items() const {
  std::vector<Json> result;
  if (!*this) return result;
  const auto array = Access::as<dom::array>(*this, "must be an array");
  if (array.size() > limits::kListItems) {
    fail("the list is over the limit of " + std::to_string(limits::kListItems) + " items");
  }
  result.reserve(array.size());
  for (const dom::element item : array) result.push_back(Access::wrap(document_, item));
  return result;
}

std::vector<std::pair<std::string_view, Json>> Json::members() const {
  std::vector<std::pair<std::string_view, Json>> result;
  if (!*this) return result;
  std::map<std::string_view, std::size_t> places;
  for (const auto& [key, value] : Access::as<dom::object>(*this, "must be an object")) {
    const auto [place, isNew] = places.try_emplace(key, result.size());
    if (isNew) result.emplace_back(key, Json());
    result[place->second].second = value.is_null() ? Json() : Access::wrap(document_, value);
  }
  std::erase_if(result, [](const auto& member) { return !member.second; });
  return result;
}

bool Json::boolean(bool fallback) const { return *this ? Access::as<bool>(*this, "must be true or false") : fallback; }

std::string_view Json::string(std::string_view fallback) const {
  return *this ? Access::as<std::string_view>(*this, "must be a string") : fallback;
}

float Json::number(float fallback) const {
  if (!*this) return fallback;
  const auto value = Access::as<double>(*this, "must be a number");
  // Exporters write the largest float for "no limit", with its last digits rounded up.
  constexpr double kLargest = std::numeric_limits<float>::max();
  if (std::abs(value) > kLargest * 1.0001) fail("the number is too large");
  return static_cast<float>(std::clamp(value, -kLargest, kLargest));
}

std::uint32_t Json::whole(std::uint32_t fallback) const {
  if (!*this) return fallback;
  constexpr const char* kComplaint = "must be a whole number from 0 to 4294967295";
  const auto value = Access::as<double>(*this, kComplaint);
  if (value < 0 || value > std::numeric_limits<std::uint32_t>::max() || value != std::floor(value)) fail(kComplaint);
  return static_cast<std::uint32_t>(value);
}

std::uint32_t Json::index(std::size_t count) const {
  if (!*this) return std::numeric_limits<std::uint32_t>::max();
  const auto value = Access::as<double>(*this, "must be an index");
  if (value < 0 || value >= static_cast<double>(count)) {
    fail("index " + text() + " is out of range: the list has " + std::to_string(count));
  }
  return whole();
}

void Json::readNumbers(std::span<float> values) const {
  if (!*this) return;
  const auto array = Access::as<dom::array>(*this, "must be an array");
  if (array.size() != values.size()) fail("must hold " + std::to_string(values.size()) + " numbers");
  auto value = values.begin();
  for (const dom::element item : array) *value++ = Access::wrap(document_, item).number();
}

std::string Json::text() const { return *this ? simdjson::minify(Access::element(*this)) : std::string(); }

void Json::fail(const std::string& cause) const {
  std::string path;
  if (*this) Access::findPath(Access::element(document_->root()), *this, path);
  throw Error(ErrorCode::kBadFile, path.empty() ? cause : path.substr(1) + ": " + cause);
}

struct JsonDocument::State {
  dom::document document;
};

JsonDocument::JsonDocument(std::string_view text) : state_(std::make_unique<State>()) {
  limits::checkBytes(text.size(), limits::kJsonBytes, "the JSON's size");
  // Below this the parser itself refuses soon enough, and in little memory.
  constexpr std::size_t kLongText = 12 * limits::kMiB;
  if (text.size() > kLongText) checkJsonShape(text);
  const auto parse = [&](std::string_view source) {
    dom::parser parser;
    if (parser.allocate(source.size(), limits::kJsonDepth) != simdjson::SUCCESS) throw std::bad_alloc();
    return parser.parse_into_document(state_->document, source.data(), source.size()).error();
  };
  simdjson::error_code error = text.empty() ? simdjson::EMPTY : parse(text);
  std::string mended;
  if (error != simdjson::SUCCESS && error != simdjson::MEMALLOC && error != simdjson::DEPTH_ERROR) {
    const std::string utf8 = repairUtf8(text);
    if (utf8.size() != text.size()) repairs_.emplace_back("the JSON is not UTF-8; its stray bytes are read as Latin-1");
    MendedJson respelt = mendJson(utf8);
    if (respelt.droppedNumbers) repairs_.emplace_back("NaN and Infinity are not JSON; such values are read as absent");
    mended = std::move(respelt.text);
    if (mended != text) error = parse(mended);
  }
  if (error == simdjson::SUCCESS) return;
  if (error == simdjson::MEMALLOC) throw std::bad_alloc();
  if (error == simdjson::DEPTH_ERROR) {
    throw Error(ErrorCode::kBadFile, "the JSON's depth is over the limit of " + std::to_string(limits::kJsonDepth));
  }
  throw Error(ErrorCode::kBadFile,
              "the JSON is malformed or cut off: " + findJsonMistake(mended).value_or(simdjson::error_message(error)));
}

JsonDocument::~JsonDocument() = default;

Json JsonDocument::root() const { return Json::Access::wrap(this, state_->document.root()); }

}  // namespace sconce

#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace sconce {

class JsonDocument;

/// A value in a JsonDocument, or an absent one; null counts as absent. Reading an absent value gives the fallback.
/// Reading one of the wrong type throws an Error(kBadFile) that says where it is, as in "nodes[3].mesh: ...".
/// Of a key that is given twice, the last value counts. Values are cheap to copy, and any number of threads may read
/// them.
class Json {
 public:
  explicit operator bool() const { return document_ != nullptr; }

  Json operator[](std::string_view key) const;
  /// A member that must be there.
  [[nodiscard]] Json need(std::string_view key) const;
  [[nodiscard]] Json extension(std::string_view name) const { return (*this)["extensions"][name]; }
  [[nodiscard]] bool isObject() const;
  [[nodiscard]] bool isString() const;
  [[nodiscard]] bool isArray() const;

  [[nodiscard]] std::vector<Json> items() const;
  [[nodiscard]] std::vector<std::pair<std::string_view, Json>> members() const;

  [[nodiscard]] bool boolean(bool fallback = false) const;
  [[nodiscard]] std::string_view string(std::string_view fallback = {}) const;
  /// Always finite.
  [[nodiscard]] float number(float fallback = 0) const;
  /// A whole number from 0 to 2^32 - 1.
  [[nodiscard]] std::uint32_t whole(std::uint32_t fallback = 0) const;
  /// An index into a list of `count` items. Absent: kNone.
  [[nodiscard]] std::uint32_t index(std::size_t count) const;
  /// Fills `values` from an array of just that length. Absent: leaves them as they are.
  void readNumbers(std::span<float> values) const;
  template <std::size_t N>
  [[nodiscard]] std::array<float, N> numbers(std::array<float, N> fallback) const {
    readNumbers(fallback);
    return fallback;
  }

  /// As compact JSON. Absent: empty.
  [[nodiscard]] std::string text() const;

  /// Throws an Error(kBadFile) that starts with where the value is. Slow: it searches the document.
  [[noreturn]] void fail(const std::string& cause) const;

 private:
  friend class JsonDocument;
  struct Access;
  const JsonDocument* document_ = nullptr;
  std::array<std::uintptr_t, 2> element_{};  ///< The parser's own reference, hidden because its header is huge.
};

class JsonDocument {
 public:
  /// Keeps nothing of `text`. Throws Error(kBadFile).
  explicit JsonDocument(std::string_view text);
  ~JsonDocument();
  JsonDocument(const JsonDocument&) = delete;
  JsonDocument& operator=(const JsonDocument&) = delete;

  [[nodiscard]] Json root() const;
  /// What had to be changed for the text to be read, in words.
  [[nodiscard]] const std::vector<std::string>& repairs() const { return repairs_; }

 private:
  struct State;
  std::unique_ptr<State> state_;
  std::vector<std::string> repairs_;
};

}  // namespace sconce

#pragma once

#include <filesystem>
#include <nlohmann/json.hpp>
#include <optional>

#include <sconce/model.hpp>

#include "platform/files.hpp"

namespace sconce::cli {

/// Its members are sorted by name, so a look is always written in the same order.
using Json = nlohmann::json;

/// A line for each property, which suits version control.
std::string lookText(const Json& look);

/// Without the entries that have nothing left.
void prune(Json& look);

/// The look beside one level, as the viewer last read or wrote it.
class LookDocument {
 public:
  explicit LookDocument(std::filesystem::path level) : path_(level.replace_extension(".sconce.json")) {}

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  [[nodiscard]] bool exists() const;
  [[nodiscard]] const Json& saved() const { return saved_; }
  /// Since the last try at reading or writing it.
  [[nodiscard]] bool changedOnDisk() const { return stamp() != stamp_; }

  /// Reads the file, and returns it with what `edited` has changed since the last time. The model checks it, and is
  /// left with it as its look.
  Json read(const Model& model, const Json& edited);
  /// Replaces the file whole or not at all. Throws rather than replace what has not been read.
  void write(const Json& look);

 private:
  [[nodiscard]] platform::FileStatus stamp() const { return platform::statusOf(path_); }

  std::filesystem::path path_;
  Json saved_ = Json::object();
  std::optional<std::string> known_;  // Its text.
  platform::FileStatus stamp_ = stamp();
};

/// Nothing if there is no such file.
std::optional<std::string> readText(const std::filesystem::path& path);

}  // namespace sconce::cli

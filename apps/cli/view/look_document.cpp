#include "look_document.hpp"

#include <fstream>

namespace sconce::cli {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void refuseFile(const fs::path& path, const std::string& cause) {
  throw Error(ErrorCode::kBadFile, path.string() + ": " + cause);
}

std::string indented(const Json& value, const std::string& indent) {
  if (value.is_primitive() || value.empty()) return value.dump(-1, ' ', false, Json::error_handler_t::replace);
  std::string text;
  for (const auto& member : value.items()) {
    if (!text.empty()) text += value.is_array() ? ", " : ",\n";
    if (value.is_object()) text += indent + "  " + indented(member.key(), "") + ": ";
    text += indented(member.value(), indent + "  ");
  }
  return value.is_array() ? "[" + text + "]" : "{\n" + text + "\n" + indent + "}";
}

/// Repeats on `theirs` what has changed from `base` to `ours`, a property at a time. Null is what is not there.
Json merged(const Json& base, const Json& ours, const Json& theirs) {
  if (ours == base) return theirs;
  if (theirs == base || !theirs.is_object()) return ours;
  const auto member = [](const Json& object, const std::string& key) {
    return object.contains(key) ? object[key] : Json();
  };
  Json result = Json::object();
  for (const Json* side : {&ours, &theirs}) {
    for (const auto& item : side->items()) {
      const Json value = merged(member(base, item.key()), member(ours, item.key()), member(theirs, item.key()));
      if (!value.is_null()) result[item.key()] = value;
    }
  }
  return result;
}

void saveText(const fs::path& path, const std::string& text) {
  // A file that version control has locked stays as it is, whoever asks.
  std::error_code missing;
  const fs::perms permissions = fs::status(path, missing).permissions();
  if (!missing && (permissions & fs::perms::owner_write) == fs::perms::none)
    refuseFile(path, "not saved, as it is read-only");
  const std::span bytes(reinterpret_cast<const std::uint8_t*>(text.data()), text.size());
  if (const std::error_code error = platform::replaceFile(path, bytes))
    refuseFile(path, "cannot be written: " + error.message());
}

}  // namespace

std::optional<std::string> readText(const fs::path& path) {
  std::error_code error;
  if (fs::symlink_status(path, error).type() == fs::file_type::not_found) return std::nullopt;
  const std::uintmax_t size = fs::file_size(path, error);
  if (error) refuseFile(path, "cannot be read: " + error.message());
  std::string text(size, 0);
  if (!std::ifstream(path, std::ios::binary).read(text.data(), std::ssize(text)))
    refuseFile(path, "cannot be read: " + std::generic_category().message(errno));
  return text;
}

std::string lookText(const Json& look) {
  Json whole = look;
  whole["format"] = 1;
  return indented(whole, "") + "\n";
}

void prune(Json& look) {
  for (auto member = look.begin(); member != look.end();) {
    if (member->is_object()) prune(*member);
    member = member->empty() ? look.erase(member) : std::next(member);
  }
}

bool LookDocument::exists() const {
  std::error_code error;
  return fs::exists(fs::symlink_status(path_, error));
}

Json LookDocument::read(const Model& model, const Json& edited) {
  stamp_ = stamp();
  known_.reset();
  const std::optional<std::string> text = readText(path_);
  if (text && text->empty()) refuseFile(path_, "line 1: it is empty");
  model.setLook(text.value_or(""));
  Json theirs = Json::parse(text.value_or("{}"));
  theirs.erase("format");
  prune(theirs);
  Json look = merged(saved_, edited, theirs);
  prune(look);
  saved_ = std::move(theirs);
  known_ = text;
  return look;
}

void LookDocument::write(const Json& look) {
  if (const std::optional<std::string> present = readText(path_); present && present != known_) {
    refuseFile(path_, known_ ? "not saved, as something else has changed it; F5 reads it, and keeps your edits"
                             : "not saved, as it has not been read; mend or move it, and F5 keeps your edits");
  }
  const std::string text = lookText(look);
  saveText(path_, text);
  saved_ = look;
  known_ = text;
  stamp_ = stamp();
}

}  // namespace sconce::cli

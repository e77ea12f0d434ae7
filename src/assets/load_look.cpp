#include "assets/load_look.hpp"

#include <set>

#include "assets/limits.hpp"
#include "assets/text.hpp"
#include "assets/texture_source.hpp"
#include "platform/paths.hpp"

namespace sconce {
namespace {

std::vector<ImageData> readImages(const std::set<std::string>& files, const ModelData& model,
                                  gltf::Resources& resources, gltf::Warnings& warnings) {
  std::vector<ImageData> images;
  const auto bytesOf = [](Size size) { return std::uint64_t{4} * size.width * size.height; };
  std::uint64_t bytes = 0;
  for (const ImageData& known : model.images) bytes += bytesOf(known.image->size());
  for (const std::string& file : files) {
    if (file.empty() || model.imagesByFile.contains(file)) continue;
    const auto [source, problem] = resources.fetch(file);
    try {
      if (!source) throw Error(ErrorCode::kBadFile, problem);
      const Size size = encodedTextureSize(*source);
      limits::check(std::max(size.width, size.height), resources.limits().imageSide, "its longer side");
      limits::checkBytes(bytes + bytesOf(size), resources.limits().imageBytes, "the size of the decoded images");
      const std::uint64_t hash = hashTexture(decodeTexture(*source));
      images.push_back({file, std::make_shared<TextureSource>(Bytes(source->begin(), source->end()), size), hash});
      bytes += bytesOf(size);
    } catch (const Error& error) {
      warnings.add("the image " + inQuotes(file) + " is left out: " + error.what());
    }
  }
  return images;
}

/// A renderer reads them later, and knows of no confining folder.
void checkFiles(const SettingTexts& settings, const gltf::Resources& resources) {
  for (const auto& [key, value] : settings) {
    if (namesAFile(key) && !value.empty()) resources.requireAllowed(platform::toPath(value));
  }
}

void adopt(std::vector<ImageData> images, ModelData& model) {
  for (ImageData& image : images) {
    model.imagesByFile[image.name] = static_cast<std::uint32_t>(model.images.size());
    model.images.push_back(std::move(image));
  }
}

}  // namespace

LoadedLook loadLook(std::string_view text, const ModelData& model, gltf::Resources& resources,
                    gltf::Warnings& warnings) {
  if (text.empty()) return {};
  try {
    LoadedLook look{parseLook(text, model.path.parent_path()), {}};
    checkFiles(look.file.settings, resources);
    std::set<std::string> files;
    for (const auto& [name, entry] : look.file.objects) files.insert(textOf(entry, "pattern"));
    for (const auto& [name, entry] : look.file.materials) files.insert(textOf(entry, "texture"));
    look.images = readImages(files, model, resources, warnings);
    return look;
  } catch (const Error& error) {
    failForFile(lookPathOf(model.path), error.what());
  }
}

void loadMarkImagesAndLook(ModelData& model, bool wanted, gltf::Resources& resources, gltf::Warnings& warnings) {
  const std::filesystem::path path = lookPathOf(model.path);
  std::optional<ByteSpan> bytes;
  try {
    checkFiles(model.settings, resources);
    std::set<std::string> patterns;
    for (const NodeDetails& details : model.nodeDetails) {
      if (details.marks) patterns.insert(details.marks->pattern);
    }
    adopt(readImages(patterns, model, resources, warnings), model);
    if (wanted) bytes = resources.read(path);
  } catch (const Error& error) {
    failForFile(model.path, error.what());
  }
  if (wanted && !bytes && resources.exists(path)) failForFile(path, "cannot be read");
  if (!bytes) return;
  if (bytes->empty()) failForFile(path, "line 1: it is empty");
  LoadedLook look = loadLook(asText(*bytes), model, resources, warnings);
  model.look = std::move(look.file);
  adopt(std::move(look.images), model);
}

}  // namespace sconce

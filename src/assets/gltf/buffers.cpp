#include "assets/gltf/buffers.hpp"

#include <meshoptimizer.h>

#include "assets/limits.hpp"
#include "assets/text.hpp"

namespace sconce::gltf {
namespace {

constexpr std::string_view kMeshopt = "EXT_meshopt_compression";

ByteSpan fetchBuffer(Json json, ByteSpan glbBinary, Resources& resources) {
  const std::uint32_t length = json.need("byteLength").whole();
  // Such a buffer only stands in for the compressed data, for readers without the extension.
  if (json.extension(kMeshopt)["fallback"].boolean()) return {};
  ByteSpan bytes = glbBinary;
  std::string name = "the BIN chunk";
  if (const Json uri = json["uri"]) {
    const Resources::Fetched fetched = resources.fetch(uri.string());
    if (!fetched.bytes) json.fail(fetched.problem);
    bytes = *fetched.bytes;
    name = uri.string().starts_with("data:") ? "the data URI" : inQuotes(uri.string());
  } else if (bytes.empty()) {
    return {};
  }
  if (isGitLfsPointer(asText(bytes))) json.fail(name + " is a Git LFS pointer; run 'git lfs pull'");
  if (bytes.size() < length) {
    json.fail(name + " is cut off: it has " + std::to_string(bytes.size()) + " of " + std::to_string(length) +
              " bytes");
  }
  return bytes.first(length);
}

/// The decoders assert on these conditions, so they are checked first.
void checkMeshopt(Json json) {
  const std::uint32_t stride = json.need("byteStride").whole(), count = json.need("count").whole();
  const std::string_view mode = json.need("mode").string(), filter = json["filter"].string("NONE");
  const bool indexStride = (stride == 2 || stride == 4) && filter == "NONE";
  const bool filterFits = filter == "NONE" || filter == "EXPONENTIAL" || (filter == "QUATERNION" && stride == 8) ||
                          (filter == "OCTAHEDRAL" && stride <= 8);
  const bool valid = (mode == "ATTRIBUTES" && stride % 4 == 0 && stride > 0 && stride <= 256 && filterFits) ||
                     (mode == "TRIANGLES" && indexStride && count % 3 == 0) || (mode == "INDICES" && indexStride);
  if (!valid || count == 0) json.fail("its mode, filter, stride and count do not go together");
}

Bytes decodeMeshopt(Json json, ByteSpan source) {
  const std::size_t stride = json["byteStride"].whole(), count = json["count"].whole();
  const std::string_view mode = json["mode"].string(), filter = json["filter"].string();
  const auto decode = mode == "ATTRIBUTES" ? meshopt_decodeVertexBuffer
                      : mode == "TRIANGLES"
                          ? static_cast<decltype(&meshopt_decodeVertexBuffer)>(meshopt_decodeIndexBuffer)
                          : static_cast<decltype(&meshopt_decodeVertexBuffer)>(meshopt_decodeIndexSequence);
  Bytes bytes(count * stride);
  if (decode(bytes.data(), count, stride, source.data(), source.size()) != 0)
    json.fail("the compressed data is damaged");
  if (filter == "OCTAHEDRAL") meshopt_decodeFilterOct(bytes.data(), count, stride);
  if (filter == "QUATERNION") meshopt_decodeFilterQuat(bytes.data(), count, stride);
  if (filter == "EXPONENTIAL") meshopt_decodeFilterExp(bytes.data(), count, stride);
  return bytes;
}

ComponentType readComponentType(Json owner) {
  const Json json = owner.need("componentType");
  const std::uint32_t code = json.whole();
  if (code < 5120 || code > 5126 || code == 5124) json.fail(std::to_string(code) + " is not a component type");
  return static_cast<ComponentType>(code);
}

std::uint32_t readComponentCount(Json json) {
  constexpr std::array<std::pair<std::string_view, std::uint32_t>, 7> kTypes{
      {{"SCALAR", 1}, {"VEC2", 2}, {"VEC3", 3}, {"VEC4", 4}, {"MAT2", 4}, {"MAT3", 9}, {"MAT4", 16}}};
  for (const auto& [name, count] : kTypes) {
    if (json.string() == name) return count;
  }
  json.fail(inQuotes(json.string()) + " is not an accessor type");
}

}  // namespace

Buffers::Buffers(Json root, ByteSpan glbBinary, Resources& resources) : accessors_(root["accessors"].items()) {
  std::vector<ByteSpan> buffers;
  for (const Json buffer : root["buffers"].items()) {
    buffers.push_back(fetchBuffer(buffer, buffers.empty() ? glbBinary : ByteSpan(), resources));
  }
  decodedLimit_ = std::min(resources.limits().decodedBytes,
                           limits::kDecodedAllowanceBytes + limits::kDecodedRatio * resources.totalBytes());
  for (const Json json : root["bufferViews"].items()) addView(json, buffers);
}

void Buffers::addView(Json json, const std::vector<ByteSpan>& buffers) {
  View& added = views_.emplace_back();
  added.stride = json["byteStride"].whole();
  added.meshopt = json.extension(kMeshopt);
  if (added.meshopt) {
    json = added.meshopt;
    checkMeshopt(json);
    reserveDecoded(std::uint64_t{json["count"].whole()} * json["byteStride"].whole());
  }
  const ByteSpan buffer = buffers[json.need("buffer").index(buffers.size())];
  const std::uint64_t offset = json["byteOffset"].whole(), length = json.need("byteLength").whole();
  if (offset + length > buffer.size()) {
    json.fail(buffer.empty() ? "its buffer has no data: neither a URI nor a BIN chunk"
                             : "it runs past the end of its buffer");
  }
  added.bytes = buffer.subspan(offset, length);
}

ByteSpan Buffers::view(Json index) const {
  const View& found = views_[index.index(views_.size())];
  if (!found.meshopt) return found.bytes;
  const std::lock_guard lock(found.mutex);
  if (found.decoded.empty()) found.decoded = decodeMeshopt(found.meshopt, found.bytes);
  return found.decoded;
}

Accessor Buffers::describe(Json index) const {
  const Json json = accessors_[index.index(accessors_.size())];
  Accessor result{.source = json,
                  .count = json.need("count").whole(),
                  .components = readComponentCount(json.need("type")),
                  .type = readComponentType(json),
                  .normalized = json["normalized"].boolean()};
  if (result.count > limits::kAccessorElements) {
    json.fail("its count is over the limit of " + std::to_string(limits::kAccessorElements));
  }
  return result;
}

Accessor Buffers::accessor(Json index) const {
  Accessor result = describe(index);
  if (const Json viewIndex = result.source["bufferView"]) {
    result.stride = views_[viewIndex.index(views_.size())].stride;
    if (result.stride == 0) result.stride = result.elementSize();
    if (result.stride < result.elementSize()) result.source.fail("its elements are larger than its view's stride");
    result.data = locate(result.source, result.count, result.elementSize(), result.stride);
  }
  if (const Json sparse = result.source["sparse"]) readSparse(sparse, result);
  return result;
}

const std::uint8_t* Buffers::locate(Json json, std::uint32_t count, std::size_t size, std::size_t stride) const {
  const ByteSpan bytes = view(json.need("bufferView"));
  const std::uint64_t offset = json["byteOffset"].whole();
  const std::uint64_t extent = count == 0 ? 0 : std::uint64_t{count - 1} * stride + size;
  if (offset + extent > bytes.size()) json.fail("it runs past the end of its buffer view");
  return bytes.data() + offset;
}

void Buffers::readSparse(Json sparse, Accessor& accessor) const {
  const Json json = sparse.need("indices");
  Accessor indices{.source = json, .count = sparse.need("count").whole(), .type = readComponentType(json)};
  if (indices.count > accessor.count) sparse.fail("it has more elements than its accessor");
  reserveDecoded(indices.count * sizeof(std::uint32_t));
  indices.stride = indices.elementSize();
  indices.data = locate(json, indices.count, indices.stride, indices.stride);
  accessor.sparseIndices = indices.indices();
  accessor.sparseValues = locate(sparse.need("values"), indices.count, accessor.elementSize(), accessor.elementSize());

  const auto& list = accessor.sparseIndices;
  if (std::ranges::adjacent_find(list, std::greater_equal()) != list.end()) json.fail("they must increase");
  if (!list.empty() && list.back() >= accessor.count)
    json.fail("index " + std::to_string(list.back()) + " is out of range");
}

void Buffers::reserveDecoded(std::uint64_t bytes) const {
  limits::checkBytes(decodedBytes_ += bytes, decodedLimit_, "the size of the decoded meshes, keys and instances");
}

}  // namespace sconce::gltf

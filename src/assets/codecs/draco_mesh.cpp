#include "assets/codecs/draco_mesh.hpp"

#include <draco/compression/decode.h>
#include <draco/compression/point_cloud/point_cloud_decoder.h>
#include <draco/core/varint_decoding.h>
#include <draco/metadata/metadata_decoder.h>

#include "assets/text.hpp"

namespace sconce::gltf {
namespace {

/// The library allocates by the counts of faces and vertices that follow the header, so their sum is read first.
std::optional<std::uint64_t> claimedElements(draco::DecoderBuffer input) {
  draco::DracoHeader header{};
  if (!draco::PointCloudDecoder::DecodeHeader(&input, &header).ok() || header.version_major < 2) return std::nullopt;
  input.set_bitstream_version(DRACO_BITSTREAM_VERSION(header.version_major, header.version_minor));
  if (draco::GeometryMetadata metadata;
      (header.flags & METADATA_FLAG_MASK) != 0 && !draco::MetadataDecoder().DecodeGeometryMetadata(&input, &metadata)) {
    return std::nullopt;
  }

  const bool sequential = header.encoder_method == draco::MESH_SEQUENTIAL_ENCODING;
  const bool old = input.bitstream_version() < DRACO_BITSTREAM_VERSION(2, 2);
  if (std::uint8_t traversal = 0; !sequential && !input.Decode(&traversal)) return std::nullopt;
  std::uint64_t sum = 0;
  for (int i = 0; i < (old && !sequential ? 3 : 2); ++i) {
    std::uint32_t count = 0;
    if (!(old && sequential ? input.Decode(&count) : draco::DecodeVarint(&count, &input))) return std::nullopt;
    sum += count;
  }
  return sum;
}

ComponentType componentTypeOf(const draco::PointAttribute& attribute, Json id) {
  switch (attribute.data_type()) {
    case draco::DT_INT8:
      return ComponentType::kInt8;
    case draco::DT_UINT8:
      return ComponentType::kUint8;
    case draco::DT_INT16:
      return ComponentType::kInt16;
    case draco::DT_UINT16:
      return ComponentType::kUint16;
    case draco::DT_UINT32:
      return ComponentType::kUint32;
    case draco::DT_FLOAT32:
      return ComponentType::kFloat;
    default:
      id.fail("the Draco attribute has a type that glTF lacks");
  }
}

void fillFromDraco(Accessor& accessor, const draco::Mesh& mesh, Json id, const Buffers& buffers) {
  const draco::PointAttribute* attribute = mesh.GetAttributeByUniqueId(id.whole());
  if (!attribute) id.fail("the Draco data has no such attribute");
  // Exporters' counts and types do not always match what they encoded; the data knows best.
  accessor.count = mesh.num_points();
  accessor.components = static_cast<std::uint8_t>(attribute->num_components());
  accessor.type = componentTypeOf(*attribute, id);
  accessor.stride = accessor.elementSize();
  if (accessor.stride == 0 || accessor.stride != static_cast<std::size_t>(attribute->byte_stride()) ||
      (!attribute->is_mapping_identity() && attribute->indices_map_size() < accessor.count)) {
    id.fail("the Draco attribute is damaged");
  }

  buffers.reserveDecoded(accessor.count * accessor.stride);
  const auto bytes = std::make_shared<Bytes>(accessor.count * accessor.stride);
  for (std::uint32_t point = 0; point < accessor.count; ++point) {
    const draco::AttributeValueIndex value = attribute->mapped_index(draco::PointIndex(point));
    if (value.value() >= attribute->size()) id.fail("the Draco attribute is damaged");
    attribute->GetValue(value, &(*bytes)[point * accessor.stride]);
  }
  accessor.data = bytes->data();
  accessor.owner = bytes;
}

}  // namespace

DracoMesh decodeDraco(Json primitive, Json extension, const Buffers& buffers) {
  const std::string_view source = asText(buffers.view(extension.need("bufferView")));
  draco::DecoderBuffer input;
  input.Init(source.data(), source.size());
  const std::optional<std::uint64_t> elements = claimedElements(input);
  if (!elements) extension.fail("the Draco data is damaged, or older than version 2");
  buffers.reserveDecoded(*elements * 3 * sizeof(std::uint32_t));
  draco::Mesh mesh;
  const draco::Status status = draco::Decoder().DecodeBufferToGeometry(&input, &mesh);
  if (!status.ok()) extension.fail("the Draco data is damaged: " + printable(status.error_msg_string()));

  DracoMesh result;
  result.indices.reserve(std::size_t{mesh.num_faces()} * 3);
  for (draco::FaceIndex face(0); face < mesh.num_faces(); ++face) {
    for (const draco::PointIndex& point : mesh.face(face)) result.indices.push_back(point.value());
  }
  for (const auto& [semantic, id] : extension.need("attributes").members()) {
    const Json index = primitive["attributes"][semantic];
    if (!index) continue;
    fillFromDraco(result.attributes[semantic] = buffers.describe(index), mesh, id, buffers);
  }
  return result;
}

}  // namespace sconce::gltf

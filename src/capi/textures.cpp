#include "capi/objects.hpp"

using namespace sconce;
using namespace sconce::capi;

sconce_status sconce_texture_add(sconce_scene* scene, int32_t width, int32_t height, const uint8_t* rgba,
                                 sconce_handle* texture) {
  return produce(scene, texture, [&](Scene& s, Numbering&) { return s.addTexture(imageOf(width, height, rgba)); });
}

void sconce_texture_data_defaults(sconce_texture_data* data, size_t size) { writeSized(data, size, {}); }

sconce_status sconce_texture_add_data(sconce_scene* scene, const sconce_texture_data* data, sconce_handle* texture) {
  return produce(scene, texture, [&](Scene& s, Numbering&) {
    const sconce_texture_data d = readSized(data, sconce_texture_data_defaults);
    TextureData copy{.size = {d.width, d.height}, .format = TextureFormat{d.format}, .compress = d.compress != 0};
    for (const sconce_texture_level& level : std::span(required(d.levels, "the array of levels"), d.level_count))
      copy.levels.push_back(copied<std::uint8_t>(required(level.bytes, "a level's bytes"), level.byte_count));
    return s.addTextureData(std::move(copy));
  });
}

sconce_status sconce_texture_update(sconce_scene* scene, sconce_handle texture, int32_t width, int32_t height,
                                    const uint8_t* rgba) {
  return withObject(scene, texture, [&](const Texture& t) { t.update(imageOf(width, height, rgba)); });
}

sconce_status sconce_texture_get_size(sconce_scene* scene, sconce_handle texture, int32_t* width, int32_t* height) {
  return withObject(scene, texture, [&](const Texture& t) {
    out(width) = t.size().width;
    out(height) = t.size().height;
  });
}

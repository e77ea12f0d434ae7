#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include <sconce/error.hpp>
#include <sconce/export.hpp>
#include <sconce/handle.hpp>
#include <sconce/load_options.hpp>
#include <sconce/math.hpp>

namespace sconce {

class Texture;

/// For an effect's `uniform` of type float, vec2, vec3 (a Vec3 or a Color) or vec4.
using EffectValue = std::variant<float, Vec2, Vec3, Color, Vec4>;

/// How an effect is read. The callbacks are kept, and must stay callable while the effect lives.
struct EffectOptions {
  bool watch = true;     ///< Each frame checks whether the file has been saved, and loads it again if so.
  LogCallback log = {};  ///< Hears of a reload that fails. The last good version then goes on drawing.
  /// Supplies the file in place of the file system, for archives and memory. It is then not watched.
  ReadCallback read = {};
};

/// A shader of the game's own, attached to instances or materials. docs/effects.md teaches how to write one.
///
///     sconce::Effect dissolve = scene.loadEffect("dissolve.glsl");
///     enemy.setEffect(dissolve);
///     enemy.setParameter("amount", 0.4F);
class SCONCE_API Effect : public Handle {
 public:
  /// The names of its uniforms.
  [[nodiscard]] std::vector<std::string> parameters() const;

  /// For every instance that has no value of its own. An unknown name or a value of another type is refused.
  void setParameter(std::string_view name, const EffectValue& value) const;
  /// The texture is in use until another takes its place. An empty handle stands for white.
  void setParameter(std::string_view name, const Texture& texture) const;

  /// Why the file's last save could not be loaded, with its line; empty if it could.
  [[nodiscard]] std::string error() const;

  /// Takes it off all that has it.
  void remove() const;
};

/// Writes an effect in a form that Scene::loadEffect reads without a shader compiler. It holds the source too: another
/// version of Sconce compiles that again.
SCONCE_API void compileEffect(const std::filesystem::path& source, const std::filesystem::path& output);

}  // namespace sconce

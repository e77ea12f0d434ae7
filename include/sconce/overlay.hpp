#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string_view>

#include <sconce/export.hpp>
#include <sconce/image.hpp>
#include <sconce/math.hpp>
#include <sconce/state_pointer.hpp>

namespace sconce {

/// A colour as the picture stores it: sRGB, untouched by exposure and tone mapping. Alpha is not premultiplied.
struct Rgba {
  std::uint8_t r = 255, g = 255, b = 255, a = 255;
  bool operator==(const Rgba&) const = default;
};

/// Pixels from the picture's top left corner.
struct Rect {
  Vec2 min = {}, max = {};
  bool operator==(const Rect&) const = default;
};

/// A corner for Overlay::triangles.
struct OverlayVertex {
  Vec2 position = {};  ///< Pixels from the picture's top left corner.
  Vec2 uv = {};        ///< From (0, 0) at the image's top left corner to (1, 1).
  Rgba color = {};     ///< Multiplies the image.
};

/// How Overlay::text writes.
struct TextStyle {
  Rgba color = {};
  float size = 16;   ///< The height of a line in pixels. Each character is half as wide.
  Vec2 anchor = {};  ///< The point of the text's box that is placed: (0, 0) is its top left, (0.5, 0.5) its middle.
};

/// Flat shapes for View::draw to blend over the finished picture, in the order in which they were added: a HUD, or
/// the lists of a GUI library. They stay until `clear`. A triangle with a value that is not finite is skipped, and
/// counted in the statistics. Use it from one thread at a time; it may change or go once `draw` has returned.
class SCONCE_API Overlay {
 public:
  Overlay();
  ~Overlay();
  Overlay(Overlay&&) noexcept;
  Overlay& operator=(Overlay&&) noexcept;

  /// Three indices to a triangle. No image stands for white. An image is sent to the GPU once, and stays there while
  /// the pointer has an owner, so it must not change. Nothing is drawn outside `clip`.
  void triangles(std::span<const OverlayVertex> vertices, std::span<const std::uint32_t> indices,
                 const std::shared_ptr<const Image>& image = {}, const std::optional<Rect>& clip = {});
  /// Filled.
  void rectangle(const Rect& rect, Rgba color);
  /// In the built-in font, with a dark rim. It knows printable ASCII and '\n', and shows a box for the rest of UTF-8.
  void text(Vec2 position, std::string_view text, const TextStyle& style = {});

  /// Drops all shapes, and keeps their memory for the next frame.
  void clear();

 private:
  friend class View;
  struct State;
  detail::StatePointer<std::unique_ptr<State>> state_;
};

}  // namespace sconce

#pragma once

#include <array>
#include <deque>
#include <filesystem>
#include <optional>
#include <variant>
#include <vector>

#include <sconce/math.hpp>

namespace sconce::cli {

/// GLFW's codes.
struct KeyPress {
  int key = 0, modifiers = 0;
};

/// One frame's input. Keys and buttons change at most once in it.
struct Events {
  std::optional<KeyPress> pressed;
  std::vector<int> released;
  std::vector<unsigned> typed;  ///< Code points.
  Vec2 wheel;
  Vec2 cursor{-1, -1};            ///< In the window system's coordinates.
  std::array<bool, 3> buttons{};  ///< Those that are down: left, right and middle.
  bool clicked = false;           ///< The left button came up at `cursor`, without a drag.
  std::vector<std::filesystem::path> dropped;
};

/// A slow frame outlasts a click or a key, and ImGui looks at its input once a frame. So input is queued, and dealt out
/// in its order over as many frames as it takes for each press and release to be seen.
class InputQueue {
 public:
  struct KeyRelease {
    int key = 0;
  };
  struct Character {
    unsigned codePoint = 0;
  };
  struct Scroll {
    Vec2 steps;
  };
  struct Move {
    Vec2 cursor;
  };
  struct Button {
    std::size_t index = 0;
    bool down = false;
  };
  using Drop = std::vector<std::filesystem::path>;
  using Input = std::variant<KeyPress, KeyRelease, Character, Scroll, Move, Button, Drop>;

  void push(Input input) { waiting_.push_back(std::move(input)); }
  Events nextFrame();

 private:
  /// Each adds an input to the frame, or returns false if it has to wait for the next.
  bool take(KeyPress press);
  bool take(KeyRelease release);
  bool take(Character character);
  bool take(Scroll scroll);
  bool take(Move move);
  bool take(Button button);
  bool take(const Drop& paths);

  std::deque<Input> waiting_;
  Events frame_;
  bool moved_ = false, full_ = false;  // Of `frame_`.
  Vec2 pressedAt_;
};

}  // namespace sconce::cli

#include "input_queue.hpp"

#include <algorithm>
#include <cmath>

namespace sconce::cli {

Events InputQueue::nextFrame() {
  frame_ = {.cursor = frame_.cursor, .buttons = frame_.buttons};
  moved_ = full_ = false;
  const auto taken = [this](const auto& input) { return take(input); };
  while (!waiting_.empty() && !full_ && std::visit(taken, waiting_.front())) waiting_.pop_front();
  return frame_;
}

bool InputQueue::take(KeyPress press) {
  if (frame_.pressed || std::ranges::count(frame_.released, press.key) > 0) return false;
  frame_.pressed = press;
  return true;
}

bool InputQueue::take(KeyRelease release) {
  // Even another key's release waits, since it may be the modifier of the press.
  if (frame_.pressed) return false;
  frame_.released.push_back(release.key);
  return true;
}

bool InputQueue::take(Character character) {
  frame_.typed.push_back(character.codePoint);
  return true;
}

bool InputQueue::take(Scroll scroll) {
  frame_.wheel = {frame_.wheel.x + scroll.steps.x, frame_.wheel.y + scroll.steps.y};
  return true;
}

bool InputQueue::take(Move move) {
  frame_.cursor = move.cursor;
  moved_ = true;
  return true;
}

bool InputQueue::take(Button button) {
  constexpr float kMinDrag = 4;
  if (button.index >= frame_.buttons.size()) return true;
  // A tab takes a press only once it has been hovered over, and a drag counts only while its button is down.
  if (moved_ || frame_.pressed) return false;
  frame_.buttons[button.index] = button.down;
  full_ = true;
  if (button.index != 0) return true;
  if (button.down) pressedAt_ = frame_.cursor;
  frame_.clicked =
      !button.down && std::hypot(frame_.cursor.x - pressedAt_.x, frame_.cursor.y - pressedAt_.y) < kMinDrag;
  return true;
}

bool InputQueue::take(const Drop& paths) {
  // A key that came first, such as Ctrl+S, is for the old level.
  if (frame_.pressed) return false;
  frame_.dropped = paths;
  full_ = true;
  return true;
}

}  // namespace sconce::cli

#pragma once

#include <initializer_list>
#include <random>
#include <vector>

#include <sconce/math.hpp>

namespace sconce::soak {

/// Seeded, so that a run can be repeated.
class Dice {
 public:
  explicit Dice(unsigned seed) : random_(seed) {}

  /// From 0 to `count` - 1.
  std::size_t below(std::size_t count) { return random_() % count; }
  bool oneIn(std::size_t count) { return below(count) == 0; }
  float between(float low, float high) { return std::uniform_real_distribution(low, high)(random_); }
  Vec3 within(float half) { return {between(-half, half), between(-half, half), between(-half, half)}; }
  Color color() { return {between(0, 1), between(0, 1), between(0, 1)}; }
  Size sizeUpTo(Size largest) {
    return {1 + static_cast<int>(below(largest.width)), 1 + static_cast<int>(below(largest.height))};
  }

  template <class T>
  T oneOf(std::initializer_list<T> choices) {
    return choices.begin()[below(choices.size())];
  }
  template <class T>
  const T& pick(const std::vector<T>& items) {
    return items[below(items.size())];
  }
  template <class T>
  T take(std::vector<T>& items) {
    std::swap(items[below(items.size())], items.back());
    T item = std::move(items.back());
    items.pop_back();
    return item;
  }

 private:
  std::mt19937 random_;
};

}  // namespace sconce::soak

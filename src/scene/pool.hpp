#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <vector>

namespace sconce {

/// A generational index.
struct SlotRef {
  std::uint32_t index = 0, generation = 0;
};

/// Hands out indices and reuses them. A slot's generation is odd while it is alive, and never repeats.
class Slots {
 public:
  [[nodiscard]] bool alive(std::uint32_t index) const { return generations_[index] % 2 == 1; }
  [[nodiscard]] std::uint32_t generation(std::uint32_t index) const { return generations_[index]; }
  [[nodiscard]] SlotRef refTo(std::uint32_t index) const { return {index, generations_[index]}; }
  [[nodiscard]] bool holds(SlotRef ref) const { return generations_[ref.index] == ref.generation; }
  /// One past the largest index ever given.
  [[nodiscard]] std::uint32_t end() const { return static_cast<std::uint32_t>(generations_.size()); }
  [[nodiscard]] std::uint32_t count() const { return count_; }

  /// The program's own number for a living slot.
  [[nodiscard]] std::uint64_t userData(std::uint32_t index) const {
    return index < userData_.size() ? userData_[index] : 0;
  }
  void setUserData(std::uint32_t index, std::uint64_t value) {
    if (index >= userData_.size()) userData_.resize(index + 1);
    userData_[index] = value;
  }

 protected:
  std::uint32_t take() {
    if (free_.empty()) {
      free_.push_back(end());
      generations_.push_back(0);
    }
    const std::uint32_t index = free_.back();
    free_.pop_back();
    ++generations_[index];
    ++count_;
    return index;
  }
  void giveBack(std::uint32_t index) {
    --count_;
    if (index < userData_.size()) userData_[index] = 0;
    // A slot that has run out of generations is retired.
    if (++generations_[index] != 0) free_.push_back(index);
    // A scene that has been emptied then draws just as a new one would, since indices seed noise and break ties.
    if (count_ == 0 && !std::ranges::is_sorted(free_, std::greater<>())) std::ranges::sort(free_, std::greater<>());
  }

 private:
  std::vector<std::uint32_t> generations_, free_;
  std::vector<std::uint64_t> userData_;  // Only as long as the last slot that was given one.
  std::uint32_t count_ = 0;
};

/// Objects in reusable slots. Adding one may move the others.
template <class T>
class Pool : public Slots {
 public:
  std::uint32_t add(T item) {
    const std::uint32_t index = take();
    if (index == items_.size()) {
      items_.push_back(std::move(item));
    } else {
      items_[index] = std::move(item);
    }
    return index;
  }
  void remove(std::uint32_t index) {
    items_[index] = T();
    giveBack(index);
  }
  T& operator[](std::uint32_t index) { return items_[index]; }
  const T& operator[](std::uint32_t index) const { return items_[index]; }

 private:
  std::vector<T> items_;
};

/// The record at an index, made if it is the first beyond the end.
template <class T>
T& recordAt(std::vector<T>& records, std::uint32_t index) {
  if (index >= records.size()) records.resize(index + 1);
  return records[index];
}

}  // namespace sconce

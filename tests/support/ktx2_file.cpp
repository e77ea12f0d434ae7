#include "support/ktx2_file.hpp"

#include "support/fuzz_seed.hpp"

namespace sconce::test {

std::string Ktx2File::bytes() const {
  std::string descriptor(28 + 16 * channels.size(), '\0');
  descriptor[0] = static_cast<char>(descriptor.size());
  descriptor[12] = static_cast<char>(colorModel);
  for (std::size_t i = 0; i < channels.size(); ++i) descriptor[31 + 16 * i] = static_cast<char>(channels[i]);
  std::string pairs;
  for (const auto& [key, value] : values) {
    const std::string entry = std::string(key).append(1, '\0').append(value).append(1, '\0');
    pairs += BitWriter().put(entry.size(), 32).bytes() + entry + std::string(-entry.size() % 4, '\0');
  }

  BitWriter header;
  for (const std::uint32_t field :
       {vkFormat, 1U, unsigned(size.width), unsigned(size.height), 0U, 0U, 1U, unsigned(levels.size()), scheme})
    header.put(field, 32);
  std::string body;
  const auto append = [&](const std::string& part, int fieldBits) {
    header.put(80 + 24 * levels.size() + body.size(), fieldBits).put(part.size(), fieldBits);
    body += part;
  };
  append(descriptor, 32);
  append(pairs, 32);
  append(globalData, 64);
  for (const std::string& level : levels) {
    append(level, 64);
    header.put(0, 64);
  }
  return keepAsSeed("ktx2", "\xABKTX 20\xBB\r\n\x1A\n" + header.bytes() + body);
}

BitWriter& BitWriter::put(std::uint64_t field, int bits) {
  for (int bit = 0; bit < bits; ++bit, ++count_) {
    if (count_ % 8 == 0) bytes_ += '\0';
    bytes_.back() = static_cast<char>(bytes_.back() | (((field >> bit) & 1) << (count_ % 8)));
  }
  return *this;
}

}  // namespace sconce::test

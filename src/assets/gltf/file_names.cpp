#include "assets/gltf/file_names.hpp"

#include <array>
#include <bit>

#include "assets/text.hpp"

namespace sconce::gltf {
namespace {

/// The letters that have a mark, and what each is without it.
struct Accent {
  char32_t mark;
  std::u32string_view marked, plain;
};

constexpr auto kAccents = std::to_array<Accent>({
    {0x0300, U"àèìòùѐѝ", U"aeiouеи"},
    {0x0301, U"áéíóúýćĺńŕśźάέήίόύώѓќ", U"aeiouyclnrszαεηιουωгк"},
    {0x0302, U"âêîôûĉĝĥĵŝŵŷ", U"aeioucghjswy"},
    {0x0303, U"ãñõĩũ", U"anoiu"},
    {0x0304, U"āēīōū", U"aeiou"},
    {0x0306, U"ăĕğĭŏŭйў", U"aegiouиу"},
    {0x0307, U"ċėġż", U"cegz"},
    {0x0308, U"äëïöüÿϊϋёї", U"aeiouyιυеі"},
    {0x030A, U"åů", U"au"},
    {0x030B, U"őű", U"ou"},
    {0x030C, U"čďěľňřšťž", U"cdelnrstz"},
    {0x0326, U"șț", U"st"},
    {0x0327, U"çģķļņŗşţ", U"cgklnrst"},
    {0x0328, U"ąęįų", U"aeiu"},
    {0x3099, U"がぎぐげござじずぜぞだぢづでどばびぶべぼゔゞガギグゲゴザジズゼゾダヂヅデドバビブベボヴ",
     U"かきくけこさしすせそたちつてとはひふへほうゝカキクケコサシスセソタチツテトハヒフヘホウ"},
    {0x309A, U"ぱぴぷぺぽパピプペポ", U"はひふへほハヒフヘホ"},
});

char32_t lowered(char32_t c) {
  const auto within = [c](char32_t first, char32_t last) { return c >= first && c <= last; };
  if (within(U'A', U'Z') || (within(U'À', U'Þ') && c != U'×') || within(U'Α', U'Ϋ') || within(U'А', U'Я'))
    return c + 32;
  if (within(U'Ѐ', U'Џ')) return c + 80;
  // Here each capital stands just before its small letter.
  if (within(U'Ā', U'į') || within(U'Ĳ', U'ķ') || within(U'Ŋ', U'ŷ') || within(U'Ș', U'ț')) return c | 1U;
  if (within(U'Ĺ', U'ň') || within(U'Ź', U'ž')) return c + (c & 1U);
  return c;
}

void appendApart(char32_t letter, std::u32string& out) {
  constexpr char32_t kFirstSyllable = 0xAC00, kLastSyllable = 0xD7A3, kVowels = 21, kEndings = 28;
  if (letter >= kFirstSyllable && letter <= kLastSyllable) {
    const char32_t index = letter - kFirstSyllable;
    out += static_cast<char32_t>(0x1100 + index / kEndings / kVowels);
    out += static_cast<char32_t>(0x1161 + index / kEndings % kVowels);
    if (index % kEndings != 0) out += static_cast<char32_t>(0x11A7 + index % kEndings);
    return;
  }
  for (const Accent& accent : kAccents) {
    const std::size_t place = letter < 0x80 ? std::u32string_view::npos : accent.marked.find(letter);
    if (place == std::u32string_view::npos) continue;
    out += {accent.plain[place], accent.mark};
    return;
  }
  out += letter;
}

}  // namespace

std::u32string foldedName(std::string_view name) {
  const std::string text = repairUtf8(name);
  std::u32string folded;
  for (std::size_t i = 0; i < text.size();) {
    const auto lead = static_cast<std::uint8_t>(text[i++]);
    const int length = std::countl_one(lead);
    char32_t letter = lead & (0x7FU >> length);
    for (int k = 1; k < length; ++k) letter = letter << 6U | (static_cast<std::uint8_t>(text[i++]) & 0x3FU);
    appendApart(lowered(letter), folded);
  }
  return folded;
}

}  // namespace sconce::gltf

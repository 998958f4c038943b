// Helpers for the words in files and in messages about them.
#pragma once

#include <algorithm>
#include <charconv>
#include <cmath>
#include <string>
#include <string_view>

#include "scenes/model/settings.hpp"

namespace topple::scenes {

constexpr char lower_letter(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }

/// Equal but for the case of ASCII letters.
constexpr bool same_word(std::string_view a, std::string_view b) {
  if (a.size() != b.size()) return false;
  for (size_t i = 0; i < a.size(); ++i) {
    if (lower_letter(a[i]) != lower_letter(b[i])) return false;
  }
  return true;
}

/// `part` is in lower case.
inline bool has_part(std::string_view text, std::string_view part) {
  const auto matches = [](char a, char b) { return lower_letter(a) == b; };
  return std::search(text.begin(), text.end(), part.begin(), part.end(), matches) != text.end();
}

inline std::string_view trimmed(std::string_view text) {
  const size_t first = text.find_first_not_of(" \t\r\n");
  return first == text.npos ? std::string_view() : text.substr(first, text.find_last_not_of(" \t\r\n") + 1 - first);
}

/// The finite number that the whole text spells, in any locale.
inline std::optional<double> number_in(std::string_view text) {
  const std::optional<double> value = typed_number(text);
  return value && std::isfinite(*value) ? value : std::nullopt;
}

/// At most about `most` bytes of the text, on one line.
inline std::string excerpt(std::string_view text, size_t most = 80) {
  size_t end = std::min(text.size(), most);
  while (end < text.size() && end < most + 3 && (text[end] & 0xc0) == 0x80) ++end;
  std::string result(text.substr(0, end));
  std::ranges::replace_if(
      result, [](unsigned char c) { return c < ' '; }, ' ');
  return end < text.size() ? result + "..." : result;
}

inline std::string in_quotes(std::string_view text) { return "'" + excerpt(text) + "'"; }

/// Whole numbers in full, others with the fewest digits that read back exactly.
inline std::string figure(double value) {
  const bool whole = value > -1e10 && value < 1e10 && value == static_cast<double>(static_cast<int64_t>(value));
  return whole ? std::to_string(static_cast<int64_t>(value)) : to_text(value);
}

/// Rounded to this many significant digits.
inline std::string figure(double value, int digits) {
  std::array<char, 32> text{};
  return {text.data(),
          std::to_chars(text.data(), text.data() + text.size(), value, std::chars_format::general, digits).ptr};
}

/// "1 image", "3 images".
inline std::string counted(size_t count, const std::string& thing) {
  return std::to_string(count) + " " + thing + (count == 1 ? "" : "s");
}

/// The number of the line on which the byte at `offset` stands.
inline std::string line_at(std::string_view text, size_t offset) {
  return "line " + std::to_string(1 + std::ranges::count(text.substr(0, offset), '\n'));
}

}  // namespace topple::scenes

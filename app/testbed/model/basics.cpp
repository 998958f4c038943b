#include "model/basics.hpp"

#include <algorithm>
#include <cstdarg>
#include <cstdio>

namespace testbed {

std::string printed(const char* format, ...) {
  va_list arguments;
  va_start(arguments, format);
  std::string text(std::max(std::vsnprintf(nullptr, 0, format, arguments), 0), '\0');
  va_end(arguments);
  va_start(arguments, format);
  std::vsnprintf(text.data(), text.size() + 1, format, arguments);
  va_end(arguments);
  return text;
}

std::string with_unit(double value, const char* unit) {
  constexpr std::array prefixes = {"n", "µ", "m", "", "k", "M", "G"};
  if (std::abs(value) < 1e-10) return printed("0 %s", unit);
  if (!std::isfinite(value)) return printed("%g %s", value, unit);
  const int power = std::clamp(static_cast<int>(std::floor(std::log10(std::abs(value) * 1.0005) / 3)), -3, 3);
  return printed("%.3g %s%s", value / std::pow(1000, power), prefixes[power + 3], unit);
}

std::string bytes_text(size_t bytes) {
  const auto size = static_cast<double>(bytes);
  if (bytes < 1024) return printed("%.0f B", size);
  return bytes < size_t{1} << 20 ? printed("%.1f KB", size / 1024) : printed("%.1f MB", size / 1024 / 1024);
}

std::string count_text(uint64_t count) {
  std::string text = std::to_string(count);
  for (size_t end = text.size(); end > 3; end -= 3) text.insert(end - 3, ",");
  return text;
}

std::string title_of(std::string name) {
  std::ranges::replace(name, '_', ' ');
  if (!name.empty()) name[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(name[0])));
  return name;
}

std::string lower_case(std::string text) {
  for (char& letter : text) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  return text;
}

std::string utf8(const Path& path) {
  const std::u8string text = path.u8string();
  return {text.begin(), text.end()};
}

Path path_from(const std::string& text) { return std::u8string(text.begin(), text.end()); }

}  // namespace testbed

#include "scenes/model/settings.hpp"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <cctype>
#include <charconv>
#include <cmath>

#include "scenes/model/error.hpp"
#include "scenes/model/files.hpp"
#include "topple/definitions.hpp"

namespace topple::scenes {
namespace {

template <class T> constexpr bool is_optional = false;
template <class T> constexpr bool is_optional<std::optional<T>> = true;

/// The key of one member of `WorldSettings`. An optional one takes `FromPreset` of the preset's `Settings`.
template <auto Member, auto FromPreset, Dimension Kind> struct KeyAccess {
  static auto usual(const WorldSettings& settings) {
    if constexpr (Kind == Dimension::length) {
      return WorldSettings{}.*Member * settings.units_per_metre;
    } else {
      return WorldSettings{}.*Member;
    }
  }

  static auto value(const WorldSettings& settings) {
    if constexpr (is_optional<decltype(usual(settings))>) {
      const Settings preset = settings.preset == Preset::console ? Settings::console() : Settings{};
      return (settings.*Member).value_or(preset.*FromPreset);
    } else {
      return settings.*Member;
    }
  }

  /// A key that was at its default stays at its default, which may depend on the member.
  template <class T> static void assign(WorldSettings& settings, const T& given) {
    const WorldSettings before = settings;
    settings.*Member = given;
    if (settings.units_per_metre == before.units_per_metre) return;
    for (const WorldKey& key : world_keys()) {
      if (key.has_length && !key.stated(before)) key.reset(settings);
    }
  }

  static WorldKey key(const FieldInfo& info) {
    return {info.name,
            info.unit,
            info.help,
            info.lowest,
            info.highest,
            info.slider_lowest,
            info.slider_highest,
            [](const WorldSettings& settings) -> WorldValue { return value(settings); },
            [](const WorldSettings& settings) { return settings.*Member != usual(settings); },
            [](WorldSettings& settings) { assign(settings, usual(settings)); },
            [](WorldSettings& settings, const WorldValue& given) {
              assign(settings, std::get<decltype(value(settings))>(given));
            },
            Kind == Dimension::length,
            info.group};
  }
};

std::vector<WorldKey> make_keys() {
  std::vector<WorldKey> keys{KeyAccess<&WorldSettings::preset, nullptr, Dimension::none>::key(
      {.name = "preset",
       .help = "Where the solver's settings come from. 'console' is cheap, for old machines.",
       .group = FieldGroup::solver})};
#define TOPPLE_FIELD(name, dimension, ...)                                                    \
  keys.push_back(KeyAccess<&WorldSettings::name, &Settings::name, Dimension::dimension>::key( \
      TOPPLE_FIELD_INFO(name, dimension, __VA_ARGS__)));
  TOPPLE_SETTINGS_FIELDS(TOPPLE_FIELD)
#undef TOPPLE_FIELD
  // The unit comes first, so that whoever goes through the keys in order knows it when they meet a length.
  std::ranges::stable_sort(keys, {}, [](const WorldKey& key) {
    return std::pair(key.group, std::string_view(key.name) != "units_per_metre");
  });
  return keys;
}

std::string_view without_padding(std::string_view text, const char* padding = " \t\r\n") {
  const size_t first = text.find_first_not_of(padding);
  return first == std::string_view::npos ? "" : text.substr(first, text.find_last_not_of(padding) - first + 1);
}

std::string in_lower_case(std::string_view text) {
  std::string result(text);
  for (char& letter : result) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  return result;
}

std::string shortest_text(double value) {
  std::array<char, 32> digits{};
  return {digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), value).ptr};
}

[[noreturn]] void refuse_value(const WorldKey& key, const std::string& given) {
  constexpr std::array wanted{"true or false", "a whole number", "a number", "two numbers, such as 0,-10",
                              "'default' or 'console'"};
  throw InputError("", key.name, std::string("expected ") + wanted.at(key.get({}).index()) + ", not '" + given + "'");
}

void check_in_range(const WorldKey& key, double value, double scale) {
  if (value >= key.lowest * scale && value <= key.highest * scale) return;
  throw InputError("", key.name,
                   shortest_text(value) + " is out of range: it must be from " + shortest_text(key.lowest * scale) +
                       " to " + shortest_text(key.highest * scale));
}

}  // namespace

void WorldKey::set(WorldSettings& settings, const WorldValue& value) const {
  const WorldValue type = get(settings);
  WorldValue given = value;
  if (const int* whole = std::get_if<int>(&value)) given = static_cast<double>(*whole);
  if (const double* number = std::get_if<double>(&given)) {
    const bool whole = std::holds_alternative<int>(type);
    if (whole ? *number != std::floor(*number) : !std::holds_alternative<double>(type)) {
      refuse_value(*this, to_text(value));
    }
    check_in_range(*this, *number, scale(settings));
    if (whole) given = static_cast<int>(*number);
  }
  if (given.index() != type.index()) refuse_value(*this, to_text(value));
  if (const Vec* vector = std::get_if<Vec>(&given)) {
    check_in_range(*this, vector->x, scale(settings));
    check_in_range(*this, vector->y, scale(settings));
  }
  store(settings, given);
}

WorldValue WorldKey::parse(std::string_view text) const {
  const WorldValue type = get({});
  const std::string word = in_lower_case(without_padding(text, " \t\r\n\"'"));
  if (std::holds_alternative<bool>(type)) {
    if (word == "true" || word == "on" || word == "yes" || word == "1") return true;
    if (word == "false" || word == "off" || word == "no" || word == "0") return false;
  } else if (std::holds_alternative<Preset>(type)) {
    for (size_t i = 0; i < preset_names.size(); ++i) {
      if (word == preset_names.at(i)) return static_cast<Preset>(i);
    }
  } else if (std::holds_alternative<Vec>(type)) {
    const std::string_view pair = without_padding(word, " []()");
    const size_t gap = pair.find(pair.find(',') == std::string_view::npos ? ' ' : ',');
    if (gap != std::string_view::npos) {
      const auto x = typed_number(pair.substr(0, gap));
      const auto y = typed_number(pair.substr(gap + 1));
      if (x && y) return Vec{*x, *y};
    }
  } else if (const auto number = typed_number(word)) {
    // The range of a length depends on the settings that it will be stored in.
    if (has_length) return *number;
    WorldSettings scratch;
    set(scratch, *number);
    return get(scratch);
  }
  refuse_value(*this, std::string(text));
}

std::span<const WorldKey> world_keys() {
  static const std::vector<WorldKey> keys = make_keys();
  return keys;
}

const WorldKey& world_key(std::string_view name) {
  std::vector<std::string_view> names;
  for (const WorldKey& key : world_keys()) {
    if (key.name == name) return key;
    names.emplace_back(key.name);
  }
  throw InputError("unknown world key '" + std::string(name) + "'" + suggestion(name, names));
}

const WorldKey& key_of_setting(std::string_view assignment) {
  const size_t equals = assignment.find('=');
  if (equals == std::string_view::npos) throw InputError("expected KEY=VALUE, not '" + std::string(assignment) + "'");
  return world_key(in_lower_case(without_padding(assignment.substr(0, equals))));
}

void apply_setting(WorldSettings& settings, std::string_view assignment) {
  const WorldKey& key = key_of_setting(assignment);
  key.set(settings, key.parse(assignment.substr(assignment.find('=') + 1)));
}

// Before version 20, libc++ has no std::from_chars for a double.
std::optional<double> typed_number(std::string_view text) {
  text = without_padding(text);
  if (text.starts_with('+')) text.remove_prefix(1);
  double value = 0;
  const auto [end, error] = fast_float::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc{} || end != text.data() + text.size()) return std::nullopt;
  return value;
}

std::string to_text(const WorldValue& value) {
  if (const bool* flag = std::get_if<bool>(&value)) return *flag ? "true" : "false";
  if (const int* whole = std::get_if<int>(&value)) return std::to_string(*whole);
  if (const double* number = std::get_if<double>(&value)) return shortest_text(*number);
  if (const Vec* vector = std::get_if<Vec>(&value)) return shortest_text(vector->x) + "," + shortest_text(vector->y);
  return preset_names.at(static_cast<size_t>(std::get<Preset>(value)));
}

}  // namespace topple::scenes

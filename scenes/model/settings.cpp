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

struct KeyText {
  const char *name, *unit, *tooltip;
};
struct KeyRange {
  double lowest = 0, highest = 1, slider_lowest = 0, slider_highest = 1;
};

/// A key whose default is that of `WorldSettings`, or with `FromPreset`, the preset's.
template <auto Member, auto FromPreset = nullptr> constexpr WorldKey make_key(KeyText text, KeyRange range = {}) {
  constexpr auto get = [](const WorldSettings& settings) {
    if constexpr (std::is_null_pointer_v<decltype(FromPreset)>) {
      return settings.*Member;
    } else {
      const Settings preset = settings.preset == Preset::console ? Settings::console() : Settings{};
      return (settings.*Member).value_or(preset.*FromPreset);
    }
  };
  using Type = decltype(get(WorldSettings{}));
  return {text.name,
          text.unit,
          text.tooltip,
          range.lowest,
          range.highest,
          range.slider_lowest,
          range.slider_highest,
          [](const WorldSettings& settings) -> WorldValue { return decltype(get){}(settings); },
          [](const WorldSettings& settings) { return settings.*Member != WorldSettings{}.*Member; },
          [](WorldSettings& settings) { settings.*Member = WorldSettings{}.*Member; },
          [](WorldSettings& settings, const WorldValue& value) { settings.*Member = std::get<Type>(value); }};
}

using W = WorldSettings;
const std::array key_table{
    make_key<&W::gravity>({"gravity", "m/s²", "The acceleration of every body, times its gravity scale."},
                          {-10000, 10000, -30, 30}),
    make_key<&W::hertz>({"hertz", "1/s", "Steps per second. More are more accurate, and cost in proportion."},
                        {1, 10000, 10, 240}),
    make_key<&W::preset>(
        {"preset", "", "Where the solver's settings come from. 'console' is cheap, for old machines."}),
    make_key<&W::substeps, &Settings::substeps>(
        {"substeps", "", "Times per step that bodies are moved. The best cure for soft stacks and stretching joints."},
        {1, 64, 1, 16}),
    make_key<&W::velocity_iterations, &Settings::velocity_iterations>(
        {"velocity_iterations", "", "Passes over the contacts and joints in each sub-step."}, {1, 256, 1, 16}),
    make_key<&W::position_iterations, &Settings::position_iterations>(
        {"position_iterations", "", "Passes per step that remove overlap and joint error without adding speed."},
        {0, 256, 0, 16}),
    make_key<&W::precise, &Settings::precise>(
        {"precise", "", "Gives an island more sub-steps while its measured error calls for them."}),
    make_key<&W::max_substeps>(
        {"max_substeps", "", "The most sub-steps that 'precise' gives an island. It bounds the cost of a step."},
        {1, 255, 1, 255}),
    make_key<&W::linear_damping>({"linear_damping", "1/s", "Added to each body's own. Speed falls as exp(-d t)."},
                                 {0, 10000, 0, 5}),
    make_key<&W::angular_damping>({"angular_damping", "1/s", "Added to each body's own. Spin falls as exp(-d t)."},
                                  {0, 10000, 0, 5}),
    make_key<&W::restitution_threshold>({"restitution_threshold", "m/s", "Slower impacts do not bounce."},
                                        {0, 10000, 0, 5}),
    make_key<&W::hit_threshold>({"hit_threshold", "m/s", "Slower impacts raise no hit event."}, {0, 10000, 0, 10}),
    make_key<&W::max_speed>({"max_speed", "m/s", "No body goes faster. At most 1,000 in fixed point."},
                            {0.001, 1e6, 1, 1000}),
    make_key<&W::sleep>({"sleep", "", "Islands that have come to rest are left out of the step until disturbed."}),
    make_key<&W::continuous>({"continuous", "", "Looks ahead along each quick body's path, so that it cannot tunnel."}),
    make_key<&W::warm_start>({"warm_start", "", "Starts each step from the last one's impulses. Stacks need it."}),
};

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

void check_in_range(const WorldKey& key, double value) {
  if (value >= key.lowest && value <= key.highest) return;
  throw InputError("", key.name,
                   shortest_text(value) + " is out of range: it must be from " + shortest_text(key.lowest) + " to " +
                       shortest_text(key.highest));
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
    check_in_range(*this, *number);
    if (whole) given = static_cast<int>(*number);
  }
  if (given.index() != type.index()) refuse_value(*this, to_text(value));
  if (const Vec* vector = std::get_if<Vec>(&given)) {
    check_in_range(*this, vector->x);
    check_in_range(*this, vector->y);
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
    WorldSettings scratch;
    set(scratch, *number);
    return get(scratch);
  }
  refuse_value(*this, std::string(text));
}

std::span<const WorldKey> world_keys() { return key_table; }

const WorldKey& world_key(std::string_view name) {
  std::vector<std::string_view> names;
  for (const WorldKey& key : key_table) {
    if (key.name == name) return key;
    names.emplace_back(key.name);
  }
  throw InputError("unknown world key '" + std::string(name) + "'" + suggestion(name, names));
}

void apply_setting(WorldSettings& settings, std::string_view assignment) {
  const size_t equals = assignment.find('=');
  if (equals == std::string_view::npos) throw InputError("expected KEY=VALUE, not '" + std::string(assignment) + "'");
  const WorldKey& key = world_key(in_lower_case(without_padding(assignment.substr(0, equals))));
  key.set(settings, key.parse(assignment.substr(equals + 1)));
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

// The `world` keys: one table that serves scene files, `--set` and the testbed's panels.
#pragma once

#include <span>
#include <string_view>
#include <variant>

#include "scenes/model/objects.hpp"
#include "topple/fields.hpp"

namespace topple::scenes {

enum class Preset : uint8_t { standard, console };
/// As files spell them, in the order of `Preset`.
inline constexpr std::array<const char*, 2> preset_names{"default", "console"};

/// An absent value comes from the preset.
struct WorldSettings {
  Vec gravity{0, -10};
  double hertz = 60;
  Preset preset = Preset::standard;
  std::optional<int> substeps;
  std::optional<int> velocity_iterations;
  std::optional<int> position_iterations;
  std::optional<bool> precise;
  double linear_damping = 0;
  double angular_damping = 0;
  double restitution_threshold = 1;
  double hit_threshold = 1;
  double max_speed = 500;
  bool sleep = true;
  bool continuous = true;
  bool warm_start = true;
  int max_substeps = default_max_substeps;
  /// Change it through its `WorldKey`, which brings along the keys that are at their defaults.
  double units_per_metre = 1;
  double sleep_threshold = 0.05;

  bool operator==(const WorldSettings&) const = default;
};

using WorldValue = std::variant<bool, int, double, Vec, Preset>;

struct WorldKey {
  const char* name;
  const char* unit;  ///< May be empty.
  const char* tooltip;
  double lowest, highest;  ///< What is accepted, for a number or each part of a vector.
  double slider_lowest, slider_highest;
  /// The value in effect. The alternative that it holds is the key's type.
  WorldValue (*get)(const WorldSettings&);
  /// Whether a file must state the key to give these settings.
  bool (*stated)(const WorldSettings&);
  /// Back to the default, or to the preset's value.
  void (*reset)(WorldSettings&);
  void (*store)(WorldSettings&, const WorldValue&);
  /// Whether it is a length or a speed. Its default and both ranges are then in metres, and follow `units_per_metre`.
  bool has_length = false;
  FieldGroup group = FieldGroup::motion;

  double scale(const WorldSettings& settings) const { return has_length ? settings.units_per_metre : 1; }

  /// Checks the type and range, then stores. A whole `double` serves as an `int`, and the reverse. Throws `InputError`.
  void set(WorldSettings& settings, const WorldValue& value) const;
  /// Reads such text as "8", "off", "console" or "0,-10". Throws `InputError`.
  WorldValue parse(std::string_view text) const;
};

std::span<const WorldKey> world_keys();
/// Throws an `InputError` that offers the nearest key.
const WorldKey& world_key(std::string_view name);
/// The key of "key=value". Throws `InputError`.
const WorldKey& key_of_setting(std::string_view assignment);
/// Applies "key=value", as given to `--set`. Throws `InputError`.
void apply_setting(WorldSettings& settings, std::string_view assignment);
/// The number that the whole text spells, in any locale. It may be infinite or NaN.
std::optional<double> typed_number(std::string_view text);
/// Text that `WorldKey::parse` reads back exactly.
std::string to_text(const WorldValue& value);

}  // namespace topple::scenes

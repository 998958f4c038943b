// The custom properties that mean something to physics. No editor has a standard for them.
#pragma once

#include "scenes/import/common.hpp"

namespace topple::scenes::level {

// clang-format off
enum class Trait : uint8_t {
  solid, walkable, body_type, sensor, one_way, fixed_rotation, bullet, density, friction, restitution,
  rolling_resistance, surface_speed, linear_damping, angular_damping, gravity_scale, category, mask, group,
  pixels_per_metre
};
// clang-format on

/// Booleans are 0 or 1, and a body type is its enumerator's number.
class Traits {
public:
  std::optional<double> operator[](Trait trait) const;
  void set(Trait trait, double value) { values_[trait] = value; }
  /// These, and those of `base` where these have none.
  Traits over(const Traits& base) const;
  /// Whether the properties say that the thing collides, or that it does not.
  std::optional<bool> says_solid() const;

private:
  std::map<Trait, double> values_;
};

struct Property {
  enum class Kind : uint8_t {
    plain,   ///< A number, a boolean or text.
    choice,  ///< A number that stands for values of one of the game's enums.
    group,   ///< It has `members`.
    other,   ///< Such as a file, a colour or a link to an object.
  };
  std::string name, text;
  Kind kind = Kind::plain;
  std::string custom_type;  ///< The name of its enum or class, if any.
  std::vector<Property> members;
};

/// Sets the trait that the property stands for. A game may use the same word for something else, so a value that does
/// not fit is skipped with a note, as is a name that means nothing here.
void take_property(const Property& property, Traits& traits, ImportReport& report);

/// In lower case and without spaces, '_' and '-', so that "Body Type" and "body_type" are one word.
std::string squeezed(std::string_view name);

}  // namespace topple::scenes::level

// Writes the model's values as a player reads them, and refuses those that the number type cannot hold.
#pragma once

#include <initializer_list>

#include "scenes/model/scene.hpp"
#include "scenes/model/units.hpp"
#include "scenes/player/packed.hpp"

namespace topple::scenes {

/// The most that the engine takes of a kind of value. It would refuse more too, but without naming the figure.
struct Reach {
  double fixed, floating;
};
inline constexpr Reach position_reach{31000, 1e9};
inline constexpr Reach shape_reach{16000, 1e6};  ///< From a body's origin.
inline constexpr Reach speed_reach{1000, 1e6};
inline constexpr Reach arm_reach{8000, 5e5};  ///< Of an anchor from its body's origin, and of an explosion.

/// Takes values in the scene's units. `what` names a value in messages.
/// Every call may throw an `InputError` that names the `place`.
class Writer {
public:
  Writer(bool fixed_point, bool contact_events, const SceneUnits& scene_units = {})
      : units(scene_units), fixed_point_(fixed_point), contact_events_(contact_events) {}

  std::vector<uint8_t> bytes;
  std::string place;
  Notes notes;
  SceneUnits units;

  [[noreturn]] void refuse(const std::string& cause) const;

  void byte(uint32_t value) { bytes.push_back(static_cast<uint8_t>(value)); }
  void word(uint32_t value);
  void count(size_t value);
  void flags(std::initializer_list<bool> each);
  void real(double value, const char* what, Dimension dimension = Dimension::none) {
    word(bits(units.to_world(value, dimension), what));
  }
  void vector(Vec value, const char* what, Dimension dimension = Dimension::none);
  void position(Vec value, const char* what);
  /// A vector of which only the direction matters.
  void direction(Vec value, const char* what);

  void settings(const WorldSettings& settings);
  void body_options(const Body& body);
  void mass(const Mass& mass);
  void geometry(const Shape& shape);
  void material(const Shape& shape);
  /// `type` is that of the joint which gets the motor or the options.
  void motor(const std::optional<JointMotor>& motor, JointType type);
  void joint_options(const Joint& joint, JointType type);
  void fluid(const FluidRegion& fluid);

  // The rest take values in the world's units.

  /// Each of these two gives `value` back, or refuses it.
  double within(double value, double lowest, double highest, const char* what) const;
  double within(double value, Reach reach, const char* what) const;
  uint32_t bits(double value, const char* what) const;
  /// Of a value that may not be negative.
  uint32_t amount(double value, const char* what) const;
  /// Of an upper limit, which is clamped if it is too large.
  uint32_t ceiling(std::optional<double> value, const char* what);

private:
  /// One or two words, which are left out if they are as `usual`.
  struct Field {
    std::array<uint32_t, 2> words;
    size_t size;
    bool usual;
  };
  Field field(uint32_t value, double usual = 0) const { return {{value}, 1, value == bits(usual, "")}; }
  Field vector_field(Vec value, const char* what) const;
  Field limit_field(std::optional<double> value, const char* what) { return {{ceiling(value, what)}, 1, !value}; }
  void sparse(std::span<const Field> fields);
  void sparse(std::initializer_list<Field> fields) { sparse(std::span(fields.begin(), fields.size())); }
  /// The rows of a table: a count whose bits are the switches, and then the other fields as `sparse` writes them.
  class Rows;
  /// Of an amount that must not be lost to rounding.
  uint32_t fine_amount(double value, const char* what) const;
  double clamped(double value, double largest, const char* what);
  double largest() const;
  void check_reach(Vec value, Reach reach, const char* what) const;
  void check_grid(const Shape& grid) const;

  bool fixed_point_;
  bool contact_events_;
};

}  // namespace topple::scenes

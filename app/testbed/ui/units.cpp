#include "ui/units.hpp"

#include <array>

#include "model/basics.hpp"

namespace testbed::ui {
namespace {

struct Unit {
  std::string_view name;
  int lengths;  ///< The power of length in it.
  const char* in_pixels;
};
constexpr std::array<Unit, 8> units_with_length{{{"m", 1, "px"},
                                                 {"m/s", 1, "px/s"},
                                                 {"N", 1, ""},
                                                 {"N s", 1, ""},
                                                 {"N m", 2, ""},
                                                 {"J", 2, ""},
                                                 {"kg m²", 2, "kg px²"},
                                                 {"kg/m²", -2, "kg/px²"}}};

double units_per_metre = 1;

/// Null if the scene's number is in that unit already.
const Unit* scaled_unit(std::string_view name) {
  for (const Unit& unit : units_with_length) {
    if (unit.name == name && units_per_metre != 1) return &unit;
  }
  return nullptr;
}

}  // namespace

void set_metre(double units) { units_per_metre = units; }

double metre() { return units_per_metre; }

std::string reading(double value, const char* unit) {
  const Unit* scaled = scaled_unit(unit);
  return with_unit(scaled != nullptr ? value / std::pow(units_per_metre, scaled->lengths) : value, unit);
}

const char* own_unit(const char* unit) {
  const Unit* scaled = scaled_unit(unit);
  return scaled != nullptr ? scaled->in_pixels : unit;
}

}  // namespace testbed::ui

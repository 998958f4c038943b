#include "model/units.hpp"
#include "model/access.hpp"

TOPPLE_BEGIN

namespace {

/// How many times the unit of length is a factor of the dimension.
int length_power(Dimension dimension, JointType joint) {
  const bool drives_along_line = joint == JointType::prismatic || joint == JointType::distance;
  switch (dimension) {
    case Dimension::length:
    case Dimension::force: return 1;
    case Dimension::torque: return 2;
    case Dimension::density: return -2;
    case Dimension::coordinate: return drives_along_line || joint == JointType::wheel ? 1 : 0;
    case Dimension::motor_speed: return drives_along_line ? 1 : 0;
    case Dimension::motor_force: return drives_along_line ? 1 : 2;
    default: return 0;
  }
}

Real saturated_product(Real value, Real factor) {
#if TOPPLE_FIXED
  const int64_t exact = (wide_product(value.raw, factor.raw) + 0x8000) >> 16;
  return Real::from_raw(static_cast<int32_t>(clamp<int64_t>(exact, -INT32_MAX, INT32_MAX)));
#else
  return value * factor;
#endif
}

/// Numbers of one dimension that lie side by side in a struct. Going through a list of these takes a console far less
/// code than a function for each struct would.
struct Stretch {
  uint8_t first;  ///< In numbers from the start of the struct.
  uint8_t count;  ///< Zero ends a list.
  Dimension dimension;
};

/// Flattens the tables of a struct and of those inside it.
struct StretchFinder {
  Stretch found[24] = {};
  int count = 0;

  constexpr void add_numbers(size_t offset, size_t numbers, Dimension dimension) {
    if (dimension == Dimension::none || dimension == Dimension::mass) return;
    found[count++] = {static_cast<uint8_t>(offset / sizeof(Real)), static_cast<uint8_t>(numbers), dimension};
  }
  constexpr void add(size_t offset, const Real& /*field*/, Dimension dimension) { add_numbers(offset, 1, dimension); }
  constexpr void add(size_t offset, const Vec2& /*field*/, Dimension dimension) { add_numbers(offset, 2, dimension); }
  template <class T, size_t N> constexpr void add(size_t offset, const T (&fields)[N], Dimension dimension) {
    for (size_t i = 0; i < N; ++i) add(offset + i * sizeof(T), fields[i], dimension);
  }
  template <class T> constexpr void add(size_t /*offset*/, const T& /*field*/, Dimension /*dimension*/) {}

#define TOPPLE_FIELD(name, dimension, ...) add(offset + offsetof(Own, name), field.name, Dimension::dimension);
#define TOPPLE_DEFINE(Struct, FIELDS)                                               \
  constexpr void add(size_t offset, const Struct& field, Dimension /*dimension*/) { \
    using Own = Struct;                                                             \
    FIELDS(TOPPLE_FIELD)                                                            \
  }
  TOPPLE_STRUCTS(TOPPLE_DEFINE)
#undef TOPPLE_DEFINE
#undef TOPPLE_FIELD
};

template <class Struct> struct Stretches {
  static consteval StretchFinder find() {
    StretchFinder finder;
    finder.add(0, Struct{}, Dimension::nested);
    return finder;
  }
  Stretch list[find().count + 1] = {};

  consteval Stretches() {
    for (int i = 0; i < find().count; ++i) list[i] = find().found[i];
  }
};
template <class Struct> constexpr Stretches<Struct> stretches_of;

/// The defaults of these structs are in metres whatever the unit, so that a game need only state the unit. Those of a
/// `Character` are its options, which come first.
constexpr Settings default_settings;
constexpr CharacterOptions default_character;

Real number_at(const void* object, size_t place) {
  return __builtin_bit_cast(Real, aligned_word(static_cast<const uint8_t*>(object) + place * sizeof(Real)));
}

/// `usual` holds the defaults of the first `usual_bytes`.
TOPPLE_NOINLINE TOPPLE_RARE void convert_stretches(const Conversion& conversion, void* object, const Stretch* stretch,
                                                   const void* usual = nullptr, size_t usual_bytes = 0) {
  for (; stretch->count != 0; ++stretch) {
    const size_t end = size_t{stretch->first} + stretch->count;
    bool is_default = conversion.to_metres && end * sizeof(Real) <= usual_bytes;
    for (size_t place = stretch->first; is_default && place < end; ++place) {
      // In fixed point a default may have saturated on its way out.
      const Real given = number_at(object, place), metres = number_at(usual, place);
      is_default =
          given == metres || given == Conversion{conversion.units_per_metre, false}(metres, stretch->dimension);
    }
    for (size_t place = stretch->first; place < end; ++place) {
      const Real value =
          is_default ? number_at(usual, place) : conversion(number_at(object, place), stretch->dimension);
      copy_bytes(static_cast<uint8_t*>(object) + place * sizeof(Real), &value, sizeof value);
    }
  }
}

template <class Struct> TOPPLE_INLINE void convert_struct(const Conversion& conversion, Struct& value) {
  convert_stretches(conversion, &value, stretches_of<Struct>.list);
}
TOPPLE_INLINE void convert_struct(const Conversion& conversion, Settings& value) {
  convert_stretches(conversion, &value, stretches_of<Settings>.list, &default_settings, sizeof default_settings);
}
TOPPLE_INLINE void convert_struct(const Conversion& conversion, CharacterOptions& value) {
  convert_stretches(conversion, &value, stretches_of<CharacterOptions>.list, &default_character,
                    sizeof default_character);
}
TOPPLE_INLINE void convert_struct(const Conversion& conversion, Character& value) {
  convert_stretches(conversion, &value, stretches_of<Character>.list, &default_character, sizeof default_character);
}

}  // namespace

TOPPLE_RARE void convert_events(Core& core) {
  for (Event& event : core.events) to_units(&core, event);
}

void call_pre_solve(const Core& core, ContactState&& contact, ContactChange& change) {
  to_units(&core, contact);
  to_units(&core, change);
  core.hooks.pre_solve(core.hooks.context, contact, change);
  to_metres(&core, change);
}

TOPPLE_END

TOPPLE_API_BEGIN

TOPPLE_NOINLINE TOPPLE_RARE void Conversion::apply(Real& value, Dimension dimension) const {
  if (!(value > -unlimited && value < unlimited)) return;
  const int power = length_power(dimension, joint) * (to_metres ? -1 : 1);
  for (int i = 0; i < power; ++i) value = saturated_product(value, units_per_metre);
  for (int i = 0; i > power; --i) value = value / units_per_metre;
}

void Conversion::apply(Vec2& value, Dimension dimension) const {
  apply(value.x, dimension);
  apply(value.y, dimension);
}

#define TOPPLE_DEFINE(Struct, FIELDS) \
  void Conversion::apply(Struct& value, Dimension /*dimension*/) const { convert_struct(*this, value); }
TOPPLE_STRUCTS(TOPPLE_DEFINE)
#undef TOPPLE_DEFINE

TOPPLE_API_END

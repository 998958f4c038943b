// The engine works in metres. Every call converts what it is given and what it gives back, unless the game's unit is
// the metre too. Events are the exception: they are kept in the game's units, since `events()` shows their array.
#pragma once

#include "model/core.hpp"
#include "topple/units.hpp"

TOPPLE_BEGIN

TOPPLE_INLINE Real units_of(const Core& core) { return TOPPLE_UNITS ? core.settings.units_per_metre : Real(1); }
TOPPLE_INLINE bool has_units(const Core* core) { return TOPPLE_UNITS && core != nullptr && units_of(*core) != Real(1); }

template <class T>
TOPPLE_NOINLINE TOPPLE_RARE void convert_value(const Core& core, T& value, bool inwards, JointType joint) {
  Conversion{units_of(core), inwards, joint}.apply(value, Dimension::length);
}
template <class T> TOPPLE_INLINE void to_metres(const Core* core, T& value, JointType joint = {}) {
  if (has_units(core)) convert_value(*core, value, true, joint);
}
template <class T> TOPPLE_INLINE void to_units(const Core* core, T& value, JointType joint = {}) {
  if (has_units(core)) convert_value(*core, value, false, joint);
}
template <class T> TOPPLE_INLINE T in_units(const Core* core, T value, JointType joint = {}) {
  to_units(core, value, joint);
  return value;
}

/// An argument in metres. It is copied only if it must be converted.
template <class T> class InMetres {
public:
  TOPPLE_INLINE InMetres(const Core* core, const T& given, JointType joint = {}) : value_(&given) {
    if (!has_units(core)) return;
    copy_bytes(&converted_, &given, sizeof given);
    convert_value(*core, converted_, true, joint);
    value_ = &converted_;
  }
  InMetres(const InMetres&) = delete;
  InMetres& operator=(const InMetres&) = delete;
  ~InMetres() = default;

  TOPPLE_INLINE const T& operator*() const { return *value_; }
  TOPPLE_INLINE const T* operator->() const { return value_; }

private:
  const T* value_;
  union {
    T converted_;
  };
};

/// Converts the events that the step has raised. Those of calls between steps hold no lengths.
void convert_events(Core& core);
/// Calls the game's pre-solve hook, in its units.
void call_pre_solve(const Core& core, ContactState&& contact, ContactChange& change);

TOPPLE_END

// How each C++ type of the model maps onto `Fields`.
#pragma once

#include <limits>

#include "scenes/format/fields.hpp"
#include "scenes/format/limits.hpp"
#include "scenes/model/units.hpp"

namespace topple::scenes {

inline constexpr Range any_number{};
inline constexpr Range not_negative{0};
inline constexpr Range positive{0, 1e12, true};
inline constexpr Range strength{0, 1e30};

constexpr Field needed(const char* key, const char* help, Range range = {}) { return {key, help, range, true}; }
constexpr Field body_field(const char* key, const char* help, bool required = true) {
  return {key, help, {}, required, Refers::body, false};
}
constexpr Field joint_field(const char* key, const char* help, bool required = true) {
  return {key, help, {}, required, Refers::joint, false};
}

void walk(Fields& f, Region& region);
void walk(Fields& f, Shape& shape);
void walk(Fields& f, Surface& surface);
void walk(Fields& f, Mass& mass);
void walk(Fields& f, Body& body);
void walk(Fields& f, JointMotor& motor);
void walk(Fields& f, JointSpring& spring);
void walk(Fields& f, Joint& joint);
void walk(Fields& f, FluidRegion& fluid);
void walk(Fields& f, Control& control);

void walk(Fields& f, Label& label);
void walk(Fields& f, Hook& hook);
void walk(Fields& f, Expectation& expectation);
void walk(Fields& f, WorldSettings& world);

// Parts of objects, which commands can set by themselves.
void walk_geometry(Fields& f, Shape& shape);
void walk_material(Fields& f, Shape& shape);
void walk_body_options(Fields& f, Body& body);
/// Without a type, the options of every type.
void walk_joint_options(Fields& f, Joint& joint, std::optional<JointType> type);
void walk_world_value(Fields& f, const WorldKey& key, WorldValue& value, const Range& range);

constexpr Names names_of(BodyType /*type*/) { return body_type_names; }
constexpr Names names_of(Key /*key*/) { return key_names; }
constexpr Names names_of(Hook::Kind /*kind*/) { return hook_names; }
constexpr Names names_of(Preset /*preset*/) { return preset_names; }

template <class T> void walk_value(Fields& f, T& value, const Field& field);

template <class T>
void walk_list(Fields& f, std::vector<T>& items, const Field& field, size_t least = 0, size_t most = limits::objects) {
  f.list(items.size(), least, most, [&](size_t i) {
    if (i == items.size()) items.emplace_back();
    walk_value(f, items[i], field);
  });
}

template <class T> void walk_pair(Fields& f, T& first, T& second, const Field& field) {
  f.list(2, 2, 2, [&](size_t i) { walk_value(f, i == 0 ? first : second, field); });
}

template <class T> void walk_value(Fields& f, T& value, const Field& field) {
  if constexpr (std::is_same_v<T, bool>) {
    f.boolean(value);
  } else if constexpr (std::is_same_v<T, double>) {
    f.number(value, field.range);
  } else if constexpr (std::is_integral_v<T>) {
    double number = value;
    f.number(number, {std::max<double>(field.range.lowest, std::numeric_limits<T>::min()),
                      std::min<double>(field.range.highest, std::numeric_limits<T>::max()), false, true});
    value = static_cast<T>(number);
  } else if constexpr (std::is_enum_v<T>) {
    auto index = static_cast<size_t>(value);
    f.choice(index, names_of(value));
    value = static_cast<T>(index);
  } else if constexpr (std::is_same_v<T, std::string>) {
    f.text(value, field.refers);
  } else if constexpr (std::is_same_v<T, Vec>) {
    walk_pair(f, value.x, value.y, field);
  } else if constexpr (std::is_same_v<T, JointLimit>) {
    walk_pair(f, value.lower, value.upper, field);
  } else if constexpr (requires { value.has_value(); }) {
    walk_value(f, value ? *value : value.emplace(typename T::value_type{}), field);
  } else if constexpr (requires { value.emplace_back(); }) {
    walk_list(f, value, field);
  } else if constexpr (requires { value[1]; }) {
    walk_pair(f, value[0], value[1], field);
  } else {
    walk(f, value);
  }
}

/// Walks the members of one object. A member that has its default value is not written.
template <class T> struct Members {
  Fields& f;
  T& object;

  template <class M> void operator()(M T::*member, Field field) const {
    static const T plain{};
    M& value = object.*member;
    if constexpr (requires { value.has_value(); }) field.has_default = false;
    f.field(field, value != plain.*member, [&] { walk_value(f, value, field); });
  }
};

template <class T> Members<T> members_of(Fields& f, T& object) { return {f, object}; }

}  // namespace topple::scenes

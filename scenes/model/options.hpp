// The options of bodies and shapes, as the tables of topple/fields.hpp list them.
#pragma once

#include "scenes/model/objects.hpp"
#include "topple/fields.hpp"

namespace topple::scenes {

// A row that the model has no member for, such as user data, is not part of a scene.
#define TOPPLE_FIELD(name, ...) \
  if constexpr (requires { &Model::name; }) visit(TOPPLE_FIELD_INFO(name, __VA_ARGS__), &Model::name);

/// Calls `visit(info, pointer to member)` for each option.
template <class Model = Body, class Visit> void each_body_option(Visit visit) {
  TOPPLE_BODY_OPTIONS_FIELDS(TOPPLE_FIELD)
}
template <class Model = Shape, class Visit> void each_shape_option(Visit visit) {
  TOPPLE_SHAPE_OPTIONS_FIELDS(TOPPLE_FIELD)
  TOPPLE_FILTER_FIELDS(TOPPLE_FIELD)
}

#undef TOPPLE_FIELD

}  // namespace topple::scenes

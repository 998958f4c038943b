// What a TpWorld pointer points to, and the visitors that pass the C++ API's reports on to C callbacks.
#pragma once

#include "mirror.hpp"

TOPPLE_C_BEGIN

/// Lives at the start of the world's block, or in memory from its allocator.
struct TpWorld {
  topple::World world;
  TpAllocator allocator;  ///< Null in a block.
  TpHooks hooks;

  static void* operator new(size_t /*bytes*/, void* place) { return place; }
};

TOPPLE_C_END

namespace topple {
inline namespace TOPPLE_NUMBER {
namespace c_api {

/// Gives the caller a world that was just made, or destroys it if that failed.
inline TpError hand_over(TpWorld* made, TpWorld** world) {
  const Error error = made->world.error();
  if (error == Error::none) {
    *world = made;
  } else {
    tp_world_destroy(made);
  }
  return to_c(error);
}

/// For visitors that take one report by pointer.
template <class Visitor> auto relay_report(Visitor visit, void* context) {
  return [=](const auto& report) {
    const auto converted = to_c(report);
    return visit(context, &converted);
  };
}

/// For visitors that take a handle and its object's state.
template <class Visitor> auto relay_state(Visitor visit, void* context) {
  return [=](auto id, const auto& state) {
    const auto converted = to_c(state);
    visit(context, to_c(id), &converted);
  };
}

template <class Visitor> auto relay_shape(Visitor visit, void* context) {
  return [=](ShapeId shape) { return visit(context, to_c(shape)); };
}

}  // namespace c_api
}  // namespace TOPPLE_NUMBER
}  // namespace topple

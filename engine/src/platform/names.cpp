// The engine's words.
#include "topple/common.hpp"

const char* topple::describe(Error error) {
  switch (error) {
    case Error::none: return "no error";
    case Error::stale_handle: return "the handle is null, or its object was destroyed";
    case Error::invalid_value: return "a value is not a number, is negative where it may not be, or is out of range";
    case Error::degenerate_shape: return "the shape has no area or length once repeated points are dropped";
    case Error::self_intersecting: return "the outline crosses or touches itself";
    case Error::too_many_points: return "the outline has more than 1024 points, or a query's more than 8";
    case Error::same_body: return "a joint needs two different bodies";
    case Error::wrong_type: return "the call does not apply to this type of body, shape or joint";
    case Error::locked: return "the world cannot be changed from inside a hook or a callback";
    case Error::full: return "the world's memory is full";
    case Error::buffer_too_small: return "the buffer is too small";
    case Error::damaged_data: return "the data is not a snapshot or saved world, or was altered";
    case Error::newer_version: return "the world was saved by a later release";
    case Error::wrong_number_type: return "the data is for the other number type";
    case Error::not_linked:
      return "it needs a feature, such as `precise`, that this world or this build was made without";
  }
  return "unknown error";
}

const char* topple::name_of(EffortReason reason) {
  switch (reason) {
    case EffortReason::none: return "none";
    case EffortReason::overlap: return "overlap";
    case EffortReason::joint_error: return "joint error";
    case EffortReason::sway: return "sway";
  }
  return "unknown reason";
}

const char* topple::name_of(Phase phase) {
  switch (phase) {
    case Phase::broad: return "broad phase";
    case Phase::narrow: return "narrow phase";
    case Phase::prepare: return "prepare";
    case Phase::impacts: return "impacts";
    case Phase::solve: return "solve";
    case Phase::direct: return "direct solve";
    case Phase::finish: return "finish";
    case Phase::islands: return "islands";
  }
  return "unknown phase";
}

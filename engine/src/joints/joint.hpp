// The record of a joint.
#pragma once

#include "topple/definitions.hpp"
#include "world/body.hpp"

TOPPLE_BEGIN

struct Joint {
  Index body[2];
  Index next[2];  ///< In each body's list.
  uint32_t generation;
  bool alive;
  bool collide;
};

struct JointScratch {
  /// Calls `visit(name, pool, count)` with the room that each pool needs in a fixed block.
  template <class Visit> void each_pool(const Capacity& /*room*/, Visit /*visit*/) {}
};

/// The code of each kind of joint that this world has met, so that other kinds need not be linked.
struct JointBindings {
  const struct JointSolver* solver = nullptr;  ///< Null until the first joint.
};

TOPPLE_END

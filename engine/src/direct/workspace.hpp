// The direct solver's islands, and the memory that they live in for one step.
//
// Iterating passes an impulse on by one constraint at a time and in proportion to the lighter mass, so
// it cannot hold a heavy load on light bodies, a stiff beam or a slender tower. Such islands are solved
// as one linear system instead. survey.cpp picks them, layout.cpp orders their bodies, equations.cpp
// states their constraints and newton.cpp solves them.
#pragma once

#include "joints/kinds.hpp"

TOPPLE_BEGIN

/// The systems are too ill-conditioned for a float's 24 bits.
#if TOPPLE_FIXED
using Wide = Scaled;
template <int Bits> TOPPLE_INLINE Wide wide(Fixed<Bits> value) { return scaled(value); }
TOPPLE_INLINE Wide wide(Scaled value) { return value; }
TOPPLE_INLINE Wide wide(int value) { return scaled(value); }
TOPPLE_INLINE Fine to_fine(Wide value) { return clamp(nearest<Fine>(value), -max_impulse, max_impulse); }
#else
using Wide = double;
TOPPLE_INLINE Wide wide(float value) { return static_cast<Wide>(value); }
TOPPLE_INLINE Wide wide(int value) { return value; }
TOPPLE_INLINE Fine to_fine(Wide value) {
  return snapped(static_cast<Fine>(clamp(value, -wide(max_impulse), wide(max_impulse))));
}
#endif
inline constexpr Wide wide_zero = Wide(0.0);
inline constexpr Wide unbounded = Wide(1e60);

/// An island past any of these bounds only iterates.
inline constexpr uint32_t most_island_bodies = 1024;
inline constexpr uint32_t most_island_constraints = 2048;
inline constexpr uint32_t most_entries_per_body = 160;  ///< Of the matrix.
inline constexpr uint32_t most_factor_work = 300000;    ///< Multiplications.

inline constexpr uint32_t equations_per_contact = 4;
inline constexpr uint32_t equations_per_joint = 6;
inline constexpr uint32_t outside = 0xffffffff;

/// Arrays in `JointScratch::direct`. Taking one may move the others, so they are known by their places.
class Arena {
public:
  explicit Arena(Core& core) : core_(core), pool_(core.joint_scratch.direct) {}

  template <class T> static uint32_t chunks_for(uint32_t count) {
    return static_cast<uint32_t>((sizeof(T) * count + sizeof(Chunk) - 1) / sizeof(Chunk));
  }
  template <class T> uint32_t take(uint32_t count) {
    const uint32_t place = pool_.size;
    whole_ = whole_ && reserve(core_, pool_, place + chunks_for<T>(count));
    if (whole_) pool_.size += chunks_for<T>(count);
    return place;
  }
  template <class T> T* at(uint32_t place) const { return reinterpret_cast<T*>(pool_.begin() + place); }
  /// False once there was no room.
  bool is_whole() const { return whole_; }

private:
  Core& core_;
  Pool<Chunk>& pool_;
  bool whole_ = true;
};

/// What is known of each slot.
struct Member {
  uint32_t island;  ///< `outside` unless its island is chosen. During the survey, its parent in a set.
  uint32_t place;   ///< Among its island's bodies.
};

/// A body of an island, in the order of the matrix.
struct Placed {
  uint32_t slot;
  uint32_t first;  ///< The earliest place of a body that shares a constraint with it.
};

/// A part of one of the lists in `Islands`.
struct Range {
  uint32_t first, count;
};

struct Island {
  Range bodies, contacts, joints;
  uint32_t entries, work;
};

/// The start of the arena. Its fields are places there.
struct Islands {
  uint32_t members;   ///< Member, by slot.
  uint32_t islands;   ///< Island
  uint32_t bodies;    ///< Placed
  uint32_t contacts;  ///< Work
  uint32_t joints;    ///< uint32_t, among the plans of the direct group.
  uint32_t benches;   ///< One task's room to solve any of the islands, for each task.
  uint32_t count, bench_chunks, tasks;
};

/// The slots of the bodies that a joint's rows move, or 0 for each that they cannot.
struct JointEnds {
  uint32_t slot[4];
};
JointEnds ends_of(const Core& core, const Joint& joint);

/// Mouse, motor and friction joints only iterate; the direct solver takes their impulses as given.
TOPPLE_INLINE bool has_equations(const Joint& joint) {
  return !is_drive(joint.type) && joint.type != JointType::filter;
}

/// Calls `visit(joint, ends)` for each joint with equations that the body in `slot` is the first to list.
template <class Visit> void each_own_joint(const Core& core, uint32_t slot, Visit visit) {
  each_joint_of(core, core.awake[slot - 1], [&](Index index, Index other) {
    const Joint& joint = core.joints[index];
    if (!has_equations(joint) || !core.bodies[other].has(Body::enabled)) return;
    const JointEnds ends = ends_of(core, joint);
    if ((ends.slot[0] != 0 ? ends.slot[0] : ends.slot[1]) == slot) visit(joint, ends);
  });
}

/// Sets each member's `island` to the lowest slot of its island if that needs the direct solver, and
/// else to `outside`. Returns how many bodies are chosen.
uint32_t survey_islands(const Step& step, Span<const ContactRef> contacts, Arena& arena, uint32_t members);
/// Numbers the chosen islands, orders their bodies and gives up those that are too large. False without room.
bool lay_out_islands(const Step& step, Span<const ContactRef> contacts, Arena& arena, uint32_t chosen);

TOPPLE_END

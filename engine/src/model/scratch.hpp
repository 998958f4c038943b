// What a step works in. Results never depend on what an earlier step left here, so none of it is in a snapshot.
#pragma once

#include "model/pair.hpp"
#include "topple/common.hpp"

TOPPLE_BEGIN

inline constexpr uint32_t color_count = 16;
/// Constraints that fit no colour, or have no kernel in lanes, are solved one by one.
inline constexpr uint32_t no_color = color_count;
inline constexpr uint32_t group_count = no_color + 1;

/// Contacts with what cannot move take the last colours, so that they have the last word.
inline constexpr uint32_t first_fixed_color = 12;
/// Within a colour, contacts that are alike share bundles: those of one point do not pay for a second, and those whose
/// first body cannot move do not write it back.
inline constexpr uint32_t likenesses = TOPPLE_COMPACT ? 1 : 4;
inline constexpr uint8_t no_color_shade = no_color * likenesses;
inline constexpr uint8_t unsolved_shade = group_count * likenesses;

struct Candidate {
  Index a, b;
};

/// Which kernel solves a constraint.
enum class Form : uint8_t { pin, slider, wheel, rod, contact, rolling_contact, drive, linkage, unsolved };

constexpr bool has_lanes(Form form) { return form <= Form::rolling_contact; }

/// An edge of the constraint graph: a contact or a joint, and its bodies' slots.
struct ConstraintRef {
  Index index;
  Index slot[2];
  Form form;
  uint8_t shade;  ///< Its colour x `likenesses` + its likeness, or `unsolved_shade`.
};

/// W constraints for a bundle of `count`. Spare lanes repeat the first, in `spare`.
template <int W>
TOPPLE_INLINE const ConstraintRef* filled_up(const ConstraintRef* refs, uint32_t count, ConstraintRef* spare) {
  if (count == W) [[likely]]
    return refs;
  for (uint32_t i = 0; i < W; ++i) spare[i] = refs[i < count ? i : 0];
  return spare;
}

/// How a body's velocity changes in each sub-step, apart from constraints.
struct ForceIntegration {
  Twist<1> free;  ///< The velocity that it would have in this sub-step without its accumulated impulses.
  Twist<1> gain;  ///< From gravity and forces.
  Unit decay[4];  ///< From damping, for each part of a twist.
};

/// How hard an island's bodies were jolted in this step.
struct Agitation {
  Scaled energy;    ///< The sum of mass x the square of the change of speed.
  Scaled heaviest;  ///< kg
};

/// The two sides of an island's balance against buckling; see solver/sway.cpp.
struct SwayBalance {
  Scaled stored, tilting;
  uint16_t bodies;  ///< At most 1000 are counted.
  bool soft;        ///< Some contact gives enough for the island to buckle.
};

/// The worst error among a body's constraints in this step.
struct BodyError {
  Real error, tolerance;  ///< m
  EffortReason reason;
};

/// The energy that the rebound passes have given a body, and may give it. An island's root holds the island's sums.
struct ReboundBalance {
  Twist<1> before;          ///< Its velocity before the passes.
  Index driver;             ///< The slot of the quickest body that acts on it and is not dynamic, or `none`.
  bool has_other_supports;  ///< Another such body moves differently.
  Scaled gain, allowance;
  Scaled work;  ///< Of the driver.
};

/// What the solver keeps for a body beside its `SolverBody`. The stages never overlap, so they share their memory.
union BodyWork {
  uint32_t island_size;     ///< At an island's root, while batches are made.
  ForceIntegration forces;  ///< During the sub-steps; for a body that is not dynamic, throughout.
  ReboundBalance rebound;   ///< During the rebound passes.
  struct {
    BodyError worst;
    Agitation agitation;  ///< At an island's root.
  } effort;               ///< After them.
  SwayBalance sway;       ///< At an island's root, after the step.
};

/// A pair whose sensor, events or hook need attention after the solve.
struct FlaggedPair {
  Index pair;
  bool touches : 1;
  bool pierces : 1;   ///< A hook has switched its contact off, but it reports as a sensor would.
  bool overlaps : 1;  ///< For a sensor or one that pierces: at the end of the step.
  uint8_t moment;     ///< When in the step its shapes met, from 0 to 255.
  Fine approach;      ///< The closing speed before the solve.
};

TOPPLE_INLINE uint8_t moment_of(Real time) {
  return static_cast<uint8_t>(whole_part(multiple(clamp(time, Real(0), Real(1)), 255)));
}

struct alignas(TOPPLE_COMPACT ? 8 : 32) Chunk {
  uint8_t bytes[32];
};

/// Where each colour starts in a sorted list of constraints, and where the list ends.
struct ColorStarts {
  uint32_t at[group_count + 1];

  TOPPLE_INLINE uint32_t size(uint32_t color) const { return at[color + 1] - at[color]; }
  TOPPLE_INLINE bool empty() const { return at[group_count] == at[0]; }
};

/// Whole islands that get the same number of sub-steps, and are solved together.
struct Batch {
  uint32_t first_slot, slot_count;  ///< In `StepScratch::batch_slots`.
  int substeps;
  ColorStarts contacts, joints;  ///< In `StepScratch::sorted_contacts` and `sorted_joints`.
};
/// For one level. The higher levels have one batch each.
inline constexpr uint32_t most_batches = TOPPLE_COMPACT ? 1 : 32;
inline constexpr uint32_t most_higher_batches = TOPPLE_COMPACT ? 0 : 10;

#if TOPPLE_COMPACT
using Iteration = char8_t;
#else
using Iteration = int32_t;  ///< Lanes gather words more quickly than bytes.
#endif
using ColorSet = uint16_t;

struct StepScratch {
  // What is still true of the last step's lists. A step that makes them anew gets the same bits.
  uint32_t list_revision = 0;  ///< `contact_list` serves again for as long as `Core::revision` has this value,
  bool list_lasts = false;     ///< and this is set.
  bool joints_listed = false;
  bool joints_sorted = false;  ///< `sorted_joints` holds all of `joint_list`, for one batch.
  bool kinematic_listed = false;
  bool assemblies_known = false;
  bool islands_known = false;
  bool all_batched = false;  ///< Between steps: `batches` hold all islands, and serve again at the same levels.

  bool any_assemblies = false;        ///< Some rigid weld joins two dynamic bodies.
  bool any_bouncy = false;            ///< Some contact in the list has restitution.
  bool any_rolling = false;           ///< Some contact in the list has rolling resistance.
  bool any_bullets = false;           ///< The world may have a bullet.
  bool any_kinematic_asleep = false;  ///< The tree of sleeping shapes may hold a kinematic one.
  bool any_effort = true;             ///< Some awake body may have or want more than `Settings::substeps`.
  bool any_sensors = false;           ///< The world may have a sensor.
  bool was_cut = false;               ///< The last large step could be cut into several batches.

  // Unlike other bytes, `char8_t` aliases no other type, so a store to one does not force the compiler to reload.

  // By slot.
  Pool<SolverBody> solver_bodies;
  Pool<BodyWork> work;
  Pool<char8_t> substeps;         ///< What the body's island gets in this step; 0 if the body is not dynamic.
  Pool<Index> island;             ///< The lowest slot of the body's island.
  Pool<ColorSet> used_colors;     ///< A bit for each colour that the body has a constraint of.
  Pool<char8_t> part_of;          ///< See `Division`.
  Pool<Index> last_bounce;        ///< The contact in which the body bounced last, in any solve of this step.
  Pool<Iteration> rebound_until;  ///< The rebound iteration up to which the body's constraints take part.
  Pool<Real> bends;               ///< After the solve, for a body that has swerved: when in the step it did.
  Pool<char8_t> accelerates;      ///< In a step in which islands may fall asleep: the body is slow only in passing.

  Pool<Index> kinematic;  ///< The awake kinematic bodies.
  Pool<Index> assembly;   ///< By body: the lowest of those that rigid welds join it to.

  // The broad and narrow phase.
  Pool<Box> old_boxes;        ///< Beside `Core::proxies`, for those whose box changed in this step.
  Pool<char8_t> box_changed;  ///< Beside `Core::proxies`.
  Pool<Candidate> candidates;
  Pool<char8_t> pair_status;  ///< Beside `Core::active_pairs`.
  Pool<FlaggedPair> flagged;

  // The constraint graph, and its batches.
  Pool<ConstraintRef> contact_list, joint_list;
  Pool<uint32_t> awake_joints;  ///< A bit for each joint.
  Pool<ConstraintRef> sorted_contacts, sorted_joints;
  Pool<Index> batch_slots;
  uint32_t batch_count = 0;
  Batch batches[most_batches + most_higher_batches];  ///< By rising level.

  /// Memory for one phase at a time: the sweep's arrays, and later the contacts in lanes. Without it both go one by
  /// one.
  Pool<Chunk> lane_memory;
  Pool<Chunk> prepared_joints;

  /// Calls `visit(name, pool, count)` for the pools that always have room for every body.
  template <class Visit> TOPPLE_INLINE void each_body_pool(uint32_t bodies, Visit visit, uint32_t lent = 0) {
    visit("solver bodies", solver_bodies, max(bodies + 1, lent));
    visit("sub-steps", substeps, bodies + 1);
    visit("islands", island, bodies + 1);
    visit("used colours", used_colors, bodies + 1);
    visit("parts", part_of, TOPPLE_COMPACT ? 0 : bodies + 1);
    visit("last bounces", last_bounce, bodies + 1);
    visit("rebounds", rebound_until, bodies + 1);
    if (TOPPLE_CONTINUOUS) visit("bends", bends, bodies + 1);
    visit("accelerations", accelerates, bodies + 1);
    visit("kinematic bodies", kinematic, bodies);
    visit("assemblies", assembly, bodies);
    visit("batched bodies", batch_slots, bodies + 1);
  }

  /// In a fixed block, the broad phase works in the memory of pools that only later phases use.
  void lend_to_broad_phase() {
    old_boxes.memory = solver_bodies.memory;
    old_boxes.capacity = box_changed.capacity;
    candidates.memory = flagged.memory;
    candidates.capacity = flagged.capacity;
    static_assert(sizeof(Candidate) <= sizeof(FlaggedPair));
  }

  /// The same as `each_body_pool` for all pools. With `lends`, it is the room that each needs in a fixed block.
  template <class Visit>
  void each_pool(const Capacity& room, uint32_t lent_forces, uint32_t joint_chunks, bool lends, Visit visit) {
    each_body_pool(room.bodies, visit,
                   lends ? room.shapes * uint32_t{sizeof(Box)} / uint32_t{sizeof(SolverBody)} + 1 : 0);
    visit("body work", work, max(room.bodies + 1, lent_forces));
    visit("old boxes", old_boxes, lends ? 0 : room.shapes);
    visit("changed boxes", box_changed, room.shapes);
    visit("new pairs", candidates, lends ? 0 : room.pairs);
    visit("pair status", pair_status, room.pairs);
    visit("flagged pairs", flagged, room.pairs);
    visit("contact list", contact_list, room.contacts);
    visit("sorted contacts", sorted_contacts, room.contacts);
    visit("joint list", joint_list, room.joints);
    visit("sorted joints", sorted_joints, room.joints);
    visit("awake joints", awake_joints, (room.joints + 31) / 32);
    visit("prepared joints", prepared_joints, joint_chunks);
    visit("lanes", lane_memory, TOPPLE_COMPACT ? 0 : 5 * room.contacts + 4 * room.shapes + 1024);
  }
};

TOPPLE_END

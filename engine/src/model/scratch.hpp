// What a step works in. Results never depend on what an earlier step left here, so none of it is in a snapshot.
#pragma once

#include "model/pair.hpp"
#include "topple/common.hpp"

TOPPLE_BEGIN

inline constexpr uint32_t color_count = 16;
inline constexpr uint32_t no_color = color_count;

struct Candidate {
  Index a, b;
};

/// A contact that the solver works on, and its bodies' slots.
struct ContactRef {
  Index pair;
  Index contact;
  Index slot[2];
};

/// How a body's velocity changes in each sub-step, apart from constraints.
struct ForceIntegration {
  Twist<1> free;  ///< Its velocity in the last sub-step, had no constraint acted.
  Twist<1> gain;  ///< From gravity and forces.
  Unit decay[4];  ///< From damping, for each part of a twist.
};

/// A pair that needs more than the solver's kernels: it senses, bounces, rolls, or raises events.
struct FlaggedPair {
  enum Mark : uint8_t { first_point = 1, second_point = 2, propped_a = 4, propped_b = 8 };

  Index pair;
  uint8_t marks;  ///< Not zero while `rebound` is to be kept up.
  uint8_t time;   ///< Of its bounce, in 1/128 of the step.
  Real restitution;
  Fine approach;  ///< The closing speed before the solve.
  Fine bounce;    ///< The impulse of its bounces in this step.
  Fine rebound;   ///< The speed at which its last bounce parted it.
};

struct alignas(32) Chunk {
  uint8_t bytes[32];
};

/// After the colours come the contacts that are solved one by one, and among those the direct solver's.
inline constexpr uint32_t direct_group = no_color + 1;
inline constexpr uint32_t group_count = direct_group + 1;

/// How each colour of `StepScratch::work` is divided by slot; see solver/bands.cpp.
struct Bands {
  static constexpr uint32_t most = 32;
  bool separate = false;  ///< No contact joins two of them.
  uint32_t count = 0;
  uint32_t first_body[most + 1] = {};                ///< In `Core::awake`.
  uint32_t first_work[color_count * most + 1] = {};  ///< By colour, and then by band.
};

struct StepScratch {
  /// `work` and `contact_list` serve again for as long as `Core::revision` has this value.
  uint32_t list_revision = 0;
  bool list_lasts = false;
  bool kinematic_listed = false;  ///< No kinematic body has changed its slot since `kinematic` was made.
  uint32_t group_start[group_count + 1] = {};
#if TOPPLE_FOUR_LANES
  Bands bands;
#endif
  Pool<SolverBody> solver_bodies;
  Pool<ForceIntegration> forces;
  Pool<uint32_t> used_colors;    ///< By slot: a bit for each colour that the body has a constraint of.
  Pool<uint32_t> island_parent;  ///< By slot; see graph/sets.hpp.
  Pool<Box> old_boxes;           ///< Beside `Core::proxies`, for those whose box changed in this step.
  Pool<Candidate> candidates;
  Pool<ContactRef> sorted_contacts;  ///< By colour.
  Pool<ContactRef> contact_list;
  // Unlike other bytes, `char8_t` aliases no other type, so a store to it does not force the compiler to reload.
  Pool<char8_t> box_changed;     ///< Beside `Core::proxies`.
  Pool<char8_t> pair_status;     ///< Beside `Core::active_pairs`.
  Pool<char8_t> contact_colors;  ///< Beside `contact_list`.
  Pool<FlaggedPair> flagged;
  Pool<Index> kinematic;  ///< Awake kinematic bodies, by slot.
  Pool<Chunk>
      lane_memory;  ///< The sweep's arrays, and later the contacts in lanes. Optional: without it both go one by one.

  /// Calls `visit(name, pool, count)` with the room that each pool needs in a fixed block.
  template <class Visit> void each_pool(const Capacity& room, uint32_t lent_forces, Visit visit) {
    visit("motions", solver_bodies, room.bodies + 1);
    visit("drives", forces, max(room.bodies + 1, lent_forces));
    visit("used colours", used_colors, room.bodies + 1);
    visit("island parents", island_parent, room.bodies + 1);
    visit("old boxes", old_boxes, room.shapes);
    visit("new pairs", candidates, room.pairs);
    visit("solver order", sorted_contacts, room.contacts);
    visit("solver list", contact_list, room.contacts);
    visit("changed boxes", box_changed, room.shapes);
    visit("pair status", pair_status, room.pairs);
    visit("contact colours", contact_colors, room.contacts);
    visit("special pairs", flagged, min(room.pairs, 2 * room.contacts));
    visit("kinematic bodies", kinematic, room.bodies);
    visit("lanes", lane_memory, TOPPLE_COMPACT ? 0 : 5 * room.contacts + 4 * room.shapes + 1024);
  }
};

TOPPLE_END
